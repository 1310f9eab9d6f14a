#include "cli/command_docs.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace clstress::cli {
namespace {

// A command that prints the names of the targets, in the syntax of all three shells.
constexpr std::string_view list_target_names =
    "echo all; clstress targets 2>/dev/null | sed -e 1d -e 's/ .*//'";

bool is_positional(const Flag& flag) { return !flag.names.starts_with('-'); }
bool takes_target(const Flag& flag) {
  return flag.names.ends_with("--target") || flag.names.ends_with("--baseline");
}
bool takes_path(const Flag& flag) {
  const std::string& name = flag.value_name;
  return contains(name, "FILE") || contains(name, "DIR") || contains(name, "PATH") ||
         name.ends_with(".cl");
}

std::string bash_cases(const Command& command) {
  std::string cases;
  std::string all = "--help";
  for (const Flag& flag : command.flags) {
    if (is_positional(flag)) continue;
    all += " " + replace_all(flag.names, ",", " ");
    if (flag.kind == Flag::Kind::toggle) continue;
    std::string action =
        fmt::format("words='{}'; compopt +o default 2>/dev/null", join(flag.choices, " "));
    if (takes_target(flag)) action = fmt::format("words=$({})", list_target_names);
    cases += fmt::format("    {0}:{1}) {2} ;;\n", command.name,
                         replace_all(flag.names, ",", " | " + command.name + ":"),
                         takes_path(flag) ? ":" : action);
  }
  return cases + fmt::format("    {}:*) [[ $2 == -* ]] && words='{}' ;;\n", command.name, all);
}

std::string bash_script(CommandTable commands) {
  std::string names;
  std::string cases;
  for (const auto& command : commands) {
    names += command->name + " ";
    cases += bash_cases(*command);
  }
  return fmt::format(R"(_clstress() {{
  local words='' command=${{COMP_WORDS[1]}}
  ((COMP_CWORD > 1)) || command=''
  case $command:$3 in
    :*) words='{}--help --version' ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _clstress clstress
)",
                     names, cases);
}

std::string zsh_specifications(const Flag& flag) {
  if (flag.kind == Flag::Kind::command) return " '*::application:_normal'";
  if (is_positional(flag)) return " '*:path:_files'";
  std::string value =
      flag.choices.empty() ? ":value: " : ":value:(" + join(flag.choices, " ") + ")";
  if (takes_path(flag)) value = ":path:_files";
  if (takes_target(flag)) value = ":target:_clstress_targets";
  std::string text;
  for (const std::string_view name : split(flag.names, ',')) {
    text += " \\\n      " +
            shell_line({fmt::format("{}{}[{}]{}", flag.kind == Flag::Kind::repeated ? "*" : "",
                                    name, replace_all(flag.help, "]", "\\]"),
                                    flag.kind == Flag::Kind::toggle ? "" : value)});
  }
  return text;
}

std::string zsh_script(CommandTable commands) {
  std::vector<std::string> summaries;
  std::string cases;
  for (const auto& command : commands) {
    summaries.push_back(command->name + ":" + command->summary);
    cases += fmt::format("    {}) _arguments -S --help", command->name);
    for (const Flag& flag : command->flags) cases += zsh_specifications(flag);
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef clstress
_clstress_targets() {{ compadd -- $({}) || _files }}
_clstress() {{
  local -a summaries=({})
  if ((CURRENT == 2)); then _describe command summaries; return; fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _clstress ]]; then _clstress; else compdef _clstress clstress; fi
)",
                     list_target_names, shell_line(summaries), cases);
}

std::string fish_line(const Command& command, const Flag& flag) {
  std::vector<std::string> words{
      "complete", "-c",     "clstress", "-n", "__fish_seen_subcommand_from " + command.name,
      "-d",       flag.help};
  for (const std::string_view name : split(flag.names, ',')) {
    const bool is_long = name.starts_with("--");
    words.insert(words.end(), {is_long ? "-l" : "-s", std::string(name.substr(is_long ? 2 : 1))});
  }
  if (takes_target(flag)) {
    words.insert(words.end(), {"-r", "-a", fmt::format("({})", list_target_names)});
  } else if (takes_path(flag)) {
    words.emplace_back("-r");
  } else if (flag.kind != Flag::Kind::toggle) {
    words.insert(words.end(), {"-x", "-a", join(flag.choices, " ")});
  }
  return shell_line(words) + "\n";
}

std::string fish_script(CommandTable commands) {
  std::string script;
  for (const auto& command : commands) {
    script += "complete -c clstress -f -n __fish_use_subcommand " +
              shell_line({"-a", command->name, "-d", command->summary}) + "\n";
    for (const Flag& flag : command->flags) {
      if (!is_positional(flag)) script += fish_line(*command, flag);
    }
  }
  return script;
}

}  // namespace

std::string completion_script(Shell shell, CommandTable commands) {
  switch (shell) {
    case Shell::bash: return bash_script(commands);
    case Shell::zsh: return zsh_script(commands);
    default: return fish_script(commands);
  }
}

}  // namespace clstress::cli
