// The diagnostics of a kernel file under a target's dialect: Clang's, and those for the rules of
// OpenCL C that Clang does not enforce (docs/validity.md).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clstress {

enum class Severity : std::uint8_t {
  warning,
  // Clang accepts it, but the specification does not define it or leaves it to the implementation:
  // GNU C, __builtin_*, irreducible control flow, the value of FP_ILOGB0.
  extension,
  // The specification forbids it, though Clang accepts it: recursion, long long, ++ on a float.
  forbidden,
  error,
};

constexpr std::size_t most_diagnostics_of_a_kind = 20;

struct Diagnostic {
  Severity severity = Severity::error;
  std::string kind;  // The same for every instance of one diagnostic; a warning's is its -W name.
  std::string text;
  std::string file;  // Empty for the kernel file itself.
  std::uint32_t line = 0;

  std::string located() const;  // "line 3: ..." or "common.h:3: ..."
};

struct Diagnosis {
  // The kind of the only diagnostic of a kernel that crashed the parser or exceeded a limit.
  static constexpr const char* gave_up_kind = "gave-up";
  // The code needs a version, an extension or a feature that the target or -cl-std does not give.
  static constexpr const char* unsupported_kind = "unsupported";
  static constexpr const char* irreducible_kind = "irreducible-flow";
  // The kinds of the lexer's and parser's errors begin with this. The tree omits what they skip.
  static constexpr const char* syntax_prefix = "syntax-";

  std::vector<Diagnostic> diagnostics;

  // The first diagnostic of the highest severity, if that is at least `least`.
  const Diagnostic* most_severe(Severity least) const;
  bool has(std::string_view kind) const;

  bool gave_up() const;
  bool compiles() const { return most_severe(Severity::error) == nullptr; }
  // It breaks no rule, though it may use a compiler's extensions.
  bool valid() const { return most_severe(Severity::forbidden) == nullptr; }
  // Valid by the specification alone. Only such a kernel is called valid in a finding.
  bool conforms() const { return most_severe(Severity::extension) == nullptr; }
};

}  // namespace clstress
