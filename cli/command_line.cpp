#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "cli/command_docs.hpp"
#include "core/error.hpp"
#include "core/installation.hpp"

namespace clstress::cli {
namespace {

void declare(CLI::App& app, const Flag& flag) {
  if (flag.kind == Flag::Kind::toggle) {
    app.add_flag_callback(flag.names, [&flag] { flag.take(""); }, flag.help);
    return;
  }
  const auto take_each = [&flag](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) flag.take(value);
    } catch (const Error& error) {
      throw Error("{}: {}", flag.names.substr(flag.names.rfind(',') + 1), error.what());
    }
    return true;
  };
  CLI::Option* option = app.add_option(flag.names, take_each, flag.help);
  if (flag.kind == Flag::Kind::command) {
    option->check([](const std::string& /*word*/) { return "put -- before it"; });
  }
  option->type_name(flag.value_name)->required(flag.required);
  if (flag.kind == Flag::Kind::single) {
    option->take_last();
  } else if (flag.names.starts_with('-')) {
    option->take_all();
  } else {
    option->expected(1, -1)->allow_extra_args();
  }
}

void declare_references(CLI::App& app, CommandTable commands) {
  const auto print_and_stop = [](const std::string& text) {
    fmt::print("{}", text);
    throw CLI::Success();
  };
  app.add_flag_callback(
      "--man-page", [=] { print_and_stop(man_page(commands)); }, "Print the man page");
  const auto complete = [=](const CLI::results_t& shells) {
    print_and_stop(completion_script(parse_name<Shell>(shells.front()), commands));
    return true;
  };
  app.add_option("--completion", complete, "Print the completion script for bash, zsh or fish")
      ->type_name("SHELL");
}

// CLI11 would read "[a,b]" in an application's arguments as a list.
std::span<char*> hand_over_command(CommandTable commands, std::span<char*> arguments) {
  const auto dashes = std::ranges::find(arguments, std::string_view("--"));
  if (dashes == arguments.end()) return arguments;
  for (const auto& command : commands) {
    const auto flag = std::ranges::find(command->flags, Flag::Kind::command, &Flag::kind);
    if (command->name != arguments[1] || flag == command->flags.end()) continue;
    std::for_each(dashes + 1, arguments.end(), flag->take);
    return {arguments.begin(), dashes};
  }
  return arguments;
}

}  // namespace

Command* parse_command_line(std::span<const std::unique_ptr<Command>> commands,
                            std::span<char*> arguments) {
  CLI::App app("Finds, shrinks and reports bugs in OpenCL compilers.", "clstress");
  app.set_version_flag("--version", fmt::format("clstress {}", clstress_version()));
  declare_references(app, commands);
  app.require_subcommand(0, 1);
  app.footer("Example:\n  clstress fuzz -o night --time 8h");
  app.get_formatter()->label("Subcommands", "Commands");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  for (const auto& command : commands) {
    CLI::App* declared = app.add_subcommand(command->name, command->summary)->group("Commands");
    declared->footer("Example:\n  " + command->example);
    for (const Flag& flag : command->flags) declare(*declared, flag);
  }

  const std::span<char*> ours = hand_over_command(commands, arguments);
  try {
    app.parse(static_cast<int>(ours.size()), ours.data());
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw Error("{}; see 'clstress {}--help'", error.what(),
                chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }
  for (const auto& command : commands) {
    if (app.got_subcommand(command->name)) return command.get();
  }
  throw Error("no command given; see 'clstress --help'");
}

}  // namespace clstress::cli
