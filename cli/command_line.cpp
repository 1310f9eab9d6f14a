#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>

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
  option->type_name(flag.value_name)->required(flag.required);
  if (flag.kind == Flag::Kind::single) {
    option->take_last();
  } else if (flag.names.starts_with('-')) {
    option->take_all();
  } else {
    option->expected(1, -1)->allow_extra_args();
  }
}

}  // namespace

Command* parse_command_line(std::span<const std::unique_ptr<Command>> commands,
                            std::span<char*> arguments) {
  CLI::App app("Finds, shrinks and reports bugs in OpenCL compilers.", "clstress");
  app.set_version_flag("--version", fmt::format("clstress {}", clstress_version()));
  app.require_subcommand(0, 1);
  app.footer("Example:\n  clstress fuzz -o night --time 8h");
  app.get_formatter()->label("Subcommands", "Commands");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  for (const auto& command : commands) {
    CLI::App* declared = app.add_subcommand(command->name, command->summary)->group("Commands");
    declared->footer("Example:\n  " + command->example);
    for (const Flag& flag : command->flags) declare(*declared, flag);
  }

  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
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
