// What Clang, set to a target's dialect, thinks of a kernel file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace clstress {

enum class Severity : std::uint8_t {
  warning,
  extension,  // Clang takes it, but the specification does not define it: GNU C, __builtin_*.
  forbidden,  // OpenCL forbids it though Clang lets it pass: recursion, undefined functions, asm.
  error,
};

struct Diagnostic {
  Severity severity = Severity::error;
  std::string kind;  // The same for every instance of one diagnostic; a warning's is its -W name.
  std::string text;
  std::string file;  // Empty for the kernel file itself.
  std::uint32_t line = 0;

  std::string located() const;  // "line 3: ..." or "common.h:3: ..."
};

struct Diagnosis {
  // The kind of the one error that stands for a kernel that crashed the parser or passed a limit.
  static constexpr const char* gave_up_kind = "gave-up";

  std::vector<Diagnostic> diagnostics;

  // The first of the gravest diagnostics, if it is at least this grave.
  const Diagnostic* gravest(Severity least) const;

  bool gave_up() const;
  bool compiles() const { return gravest(Severity::error) == nullptr; }
  // A compiler like Clang must take it.
  bool valid() const { return gravest(Severity::forbidden) == nullptr; }
  // Valid by the specification alone.
  bool conforms() const { return gravest(Severity::extension) == nullptr; }
};

}  // namespace clstress
