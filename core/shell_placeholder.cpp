#include "core/shell_placeholder.hpp"

#include <vector>

#include <fmt/core.h>

#include "core/text.hpp"

namespace clstress {
namespace {

// A quotation or a parenthesis that the shell has opened and not yet closed.
struct ShellContext {
  char closer = 0;
  bool is_script = false;         // It is the argument of `sh -c` or `eval`.
  bool in_script_quotes = false;  // A script in double quotes has opened a single quote.
};

bool expects_script(std::string_view before) {
  before = trim(before);
  const std::size_t blank = before.find_last_of(" \t");
  const std::string_view word = before.substr(blank + 1);
  return word == "eval" || (word.starts_with('-') && word.ends_with('c') &&
                            trim(before.substr(0, blank)).ends_with("sh"));
}

std::string variable_use(const std::string& variable, const ShellContext& context) {
  // This form gives one word both inside double quotes and outside them.
  std::string use = fmt::format("${{{0}+\"${0}\"}}", variable);
  if (!context.is_script) return context.closer == '\'' ? "'" + use + "'" : use;
  if (context.closer == '\'') return use;
  use = replace_all(replace_all(use, "$", "\\$"), "\"", "\\\"");
  return context.in_script_quotes ? "'" + use + "'" : use;
}

}  // namespace

std::string with_variable_for_placeholder(std::string_view command, const std::string& variable) {
  std::string result;
  std::vector<ShellContext> contexts(1);
  for (std::size_t i = 0; i < command.size(); ++i) {
    ShellContext& context = contexts.back();
    if (command.substr(i, 2) == "{}") {
      result += variable_use(variable, context);
      ++i;
      continue;
    }
    const char c = command[i];
    result += c;
    if (c == context.closer) {
      contexts.pop_back();
    } else if (context.closer == '\'') {
      continue;
    } else if (c == '\\' && i + 1 < command.size()) {
      result += command[++i];
    } else if (c == '(' && (context.closer != '"' || command[i - 1] == '$')) {
      contexts.push_back({')'});
    } else if (c == '\'' && context.closer == '"') {
      context.in_script_quotes = !context.in_script_quotes;
    } else if (c == '\'' || c == '"') {
      contexts.push_back({c, expects_script(command.substr(0, i))});
    }
  }
  return result;
}

}  // namespace clstress
