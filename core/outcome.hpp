// What one target did with one case.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/names.hpp"

namespace clstress {

enum class Verdict { success, error, crash, hang };
constexpr auto names_of(Verdict /*tag*/) { return std::array{"success", "error", "crash", "hang"}; }

enum class Reason { none, diagnostic, internal, api, signal, exit, memory, busy, blocked };
constexpr auto names_of(Reason /*tag*/) {
  return std::array{"",     "diagnostic", "internal", "api",    "signal",
                    "exit", "memory",     "busy",     "blocked"};
}

// In the order entered; compile, link and rebuild belong to the other routes.
enum class Stage { context, compile, link, build, rebuild, binary, kernel, args, launch, release };
constexpr auto names_of(Stage /*tag*/) {
  return std::array{"context", "compile", "link", "build",  "rebuild",
                    "binary",  "kernel",  "args", "launch", "release"};
}

enum class Blame { driver, kernel, unknown };
constexpr auto names_of(Blame /*tag*/) { return std::array{"driver", "kernel", "unknown"}; }

enum class FindingKind { crash, hang, internal_error };
constexpr auto names_of(FindingKind /*tag*/) {
  return std::array{"crash", "hang", "internal-error"};
}

struct Frame {
  std::string module;        // A file name without its folder; empty for code made at run time.
  std::uint64_t offset = 0;  // From the module's load address.
  std::uint64_t function_offset = 0;  // Where its function starts, by the unwind tables.
  std::string function;               // Demangled; empty where the module is stripped.
  std::string file;
  unsigned line = 0;
};
using Stack = std::vector<Frame>;  // Innermost first.

// A place in a driver's code: 32 bits of its module's build id, then the offset.
using Site = std::uint64_t;

struct Outcome {
  Verdict verdict = Verdict::success;
  Reason reason = Reason::none;
  Stage stage = Stage::context;
  double seconds = 0;      // Wall time.
  double cpu_seconds = 0;  // Of the whole process tree, starting the worker left out.
  std::uint64_t peak_memory = 0;
  std::string log;     // The build log.
  std::string output;  // The driver's stdout and stderr: the start and the end.
  // The line that says what went wrong: an assertion, a panic, the first error, a failed call.
  std::string message;
  std::string signal;  // "SIGSEGV"
  std::optional<int> exit_code;
  Stack frames;                // Of the faulting thread; for a hang, its last sample.
  std::vector<Stack> samples;  // Of a hang, or of memory growing past the cap.
  bool stack_overflow = false;
  std::optional<Blame> blame;  // Set for every crash, hang and internal error.
  bool warm = false;           // The worker had run other cases before.
  std::vector<Site> sites;     // Reached for the first time, when coverage is on.

  // Set by triage.
  std::string signature;
  std::optional<FindingKind> kind;  // Set when this is a finding.
  std::string hint;                 // Advice for the user, such as the file's encoding.
};

struct Limits {
  double timeout = 60;  // CPU time of the process tree, or wall time without progress.
  std::uint64_t memory = 4ULL << 30;
};

}  // namespace clstress
