#include "language/diagnosis.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace clstress {

std::string Diagnostic::located() const {
  if (line == 0) return text;
  return fmt::format("{}{}: {}", file.empty() ? "line " : file + ":", line, text);
}

const Diagnostic* Diagnosis::most_severe(Severity least) const {
  const Diagnostic* found = nullptr;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (found != nullptr ? diagnostic.severity > found->severity : diagnostic.severity >= least) {
      found = &diagnostic;
    }
  }
  return found;
}

bool Diagnosis::has(std::string_view kind) const {
  return std::ranges::find(diagnostics, kind, &Diagnostic::kind) != diagnostics.end();
}

bool Diagnosis::gave_up() const {
  return !diagnostics.empty() && diagnostics.front().kind == gave_up_kind;
}

}  // namespace clstress
