#include "capture/directives.hpp"

#include <algorithm>
#include <cctype>

namespace clstress::capture {
namespace {

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source) { take("\xef\xbb\xbf"); }

  // Takes one line, with its continuations. False when it is not a directive.
  bool take_line(Directive& directive, bool& has_code) {
    skip_blanks();
    directive = {.begin = at_};
    const bool is_directive = take("#");
    if (is_directive) {
      directive.name = take_operand();
      directive.end = at_;
      directive.operand = take_operand();
      if (!directive.operand.empty()) directive.end = at_;
      directive.rest = directive.operand;
    }
    const std::size_t operand_begin = at_ - directive.operand.size();
    has_code = false;
    for (skip_blanks(); !done() && !take("\n"); skip_blanks()) {
      has_code = true;
      if (const char c = source_[at_++]; c == '"' || c == '\'') skip_literal(c);
      directive.rest = source_.substr(operand_begin, at_ - operand_begin);
    }
    return is_directive;
  }

  bool done() const { return at_ >= source_.size(); }

 private:
  bool take(std::string_view text) {
    if (!source_.substr(at_).starts_with(text)) return false;
    at_ += text.size();
    return true;
  }

  bool take_continuation() { return take("\\\n") || take("\\\r\n"); }
  bool in_line() const { return !done() && source_[at_] != '\n'; }

  void skip_blanks() {
    for (;;) {
      if (take("/*")) {
        at_ = std::min(source_.find("*/", at_), source_.size() - 2) + 2;
      } else if (take("//")) {
        while (in_line()) at_ += take_continuation() ? 0 : 1;
      } else if (in_line() && std::isspace(static_cast<unsigned char>(source_[at_])) != 0) {
        ++at_;
      } else if (!take_continuation()) {
        return;
      }
    }
  }

  void skip_literal(char quote) {
    while (in_line() && !take({&quote, 1})) {
      if (take_continuation()) continue;
      if (!take("\\") || !done()) ++at_;
    }
  }

  std::string_view take_operand() {
    skip_blanks();
    const std::size_t begin = at_;
    if (take("\"") || take("<")) {
      while (in_line() && !take(source_[begin] == '<' ? ">" : "\"")) ++at_;
    } else {
      while (!done() &&
             (std::isalnum(static_cast<unsigned char>(source_[at_])) != 0 || source_[at_] == '_')) {
        ++at_;
      }
    }
    return source_.substr(begin, at_ - begin);
  }

  std::string_view source_;
  std::size_t at_ = 0;
};

}  // namespace

Directives scan_directives(std::string_view source) {
  Directives found;
  int depth = 0;
  // There is text outside the first conditional, or that has a second branch.
  bool has_text_outside_guard = false;
  for (Scanner scanner(source); !scanner.done();) {
    Directive directive;
    bool has_code = false;
    if (!scanner.take_line(directive, has_code)) {
      has_text_outside_guard |= has_code && depth == 0;
      continue;
    }
    has_text_outside_guard |=
        (depth == 0 && !found.all.empty()) || (depth == 1 && directive.name.starts_with("el"));
    depth += directive.name.starts_with("if") ? 1 : directive.name == "endif" ? -1 : 0;
    found.all.push_back(directive);
  }
  const std::vector<Directive>& all = found.all;
  found.guarded = !has_text_outside_guard && depth == 0 && all.size() > 2 &&
                  all[0].name == "ifndef" && all[1].name == "define" &&
                  all[0].operand == all[1].operand;
  return found;
}

}  // namespace clstress::capture
