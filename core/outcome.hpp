// What one target did with one case.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/names.hpp"
#include "core/signature.hpp"

namespace clstress {

enum class Verdict { success, error, crash, hang };
constexpr auto names_of(Verdict /*tag*/) { return std::array{"success", "error", "crash", "hang"}; }

enum class Reason { none, diagnostic, internal, api, signal, exit, memory, busy, blocked };
constexpr auto names_of(Reason /*tag*/) {
  return std::array{"",     "diagnostic", "internal", "api",    "signal",
                    "exit", "memory",     "busy",     "blocked"};
}

enum class Blame { driver, kernel, unknown };
constexpr auto names_of(Blame /*tag*/) { return std::array{"driver", "kernel", "unknown"}; }

enum class FindingKind {
  crash,
  hang,
  internal_error,
  rejects_valid,
  accepts_invalid,
  wrong_result,
  slow_compile,
  launch_failure
};
constexpr auto names_of(FindingKind /*tag*/) {
  return std::array{"crash",           "hang",         "internal-error", "rejects-valid",
                    "accepts-invalid", "wrong-result", "slow-compile",   "launch-failure"};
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

// The first scalar that a launch left wrong in a buffer or image, or else its wrong printf output.
struct Mismatch {
  std::string kernel;
  std::string buffer;        // The argument's name; empty for printf output.
  std::uint64_t offset = 0;  // In bytes.
  std::uint32_t bytes = 0;
  std::uint64_t expected = 0;  // Its bits; for a range of floats, the lower bound's.
  std::uint64_t actual = 0;
  std::vector<std::string> witnesses;  // The runs that gave a right value: "with -cl-opt-disable".
  bool assumed = false;                // The user, not the executor, says it is defined.
  std::string argument;                // The one that arrived wrong, if the scalar is a copy of it.
  std::string working_order;           // The parameters in an order that works, if one does.
  bool is_float = false;
  std::optional<std::uint64_t> expected_high;  // The bits of a float range's upper bound.
  bool nan_is_right = false;                   // If only a NaN is right, `expected` is a NaN too.
  bool is_inaccuracy = false;  // It misses the tolerance narrowly, so it ranks below other results.
  std::uint32_t line = 0;      // Of the store that should have written it; 0 for none.
  std::string expected_output;  // Of printf. The calls may print in any order.
  std::string actual_output;
};

struct GrowthPoint {
  unsigned size = 0;   // How many of the construct.
  double seconds = 0;  // CPU time.
  std::uint64_t memory = 0;
  bool finished = true;  // Or else it was stopped at a limit.
};

// How the cost of a build grows as one construct of the kernel is scaled.
struct Growth {
  std::string construct;  // In the singular: "helper in the call chain".
  std::vector<GrowthPoint> points;
  unsigned full_size = 0;  // The count in the original kernel.
  // The fit: seconds = floor + scale * (exponential ? rate^size : size^rate).
  bool exponential = false;
  double floor = 0;
  double scale = 0;
  double rate = 0;
  std::string law;  // In words: "doubles with each helper in the call chain".
};

struct Outcome {
  Verdict verdict = Verdict::success;
  Reason reason = Reason::none;
  Stage stage = Stage::context;
  double seconds = 0;      // Wall time.
  double cpu_seconds = 0;  // Of the whole process tree, without the worker's start-up.
  std::uint64_t peak_memory = 0;
  std::string log;     // The build log.
  std::string output;  // The driver's stdout and stderr: the start and the end.
  // The line that says what went wrong: an assertion, a panic, the first error, a failed call.
  std::string message;
  std::string kernel;  // The one being set up or launched, when a launch failed.
  std::string signal;  // "SIGSEGV"
  std::optional<int> exit_code;
  Stack frames;                // Of the faulting thread; for a hang, its last sample.
  std::vector<Stack> samples;  // Of a hang, or of memory growing past the cap.
  bool stack_overflow = false;
  // The fault, hang or write outside a buffer happened in the running kernel. That does not say
  // whether the kernel or its compiler is wrong.
  bool in_kernel = false;
  // A signal from outside the driver ended every attempt, so nothing is known about the case.
  bool killed_from_outside = false;
  // Set for every crash, hang and internal error. Once a kernel has been launched, the watchdog's
  // value is only a first guess, which the oracles replace.
  std::optional<Blame> blame;
  bool warm = false;        // The worker had run other cases before.
  std::vector<Site> sites;  // Reached for the first time, when coverage is on.
  // What each launch left in its global buffers, by "KERNEL.NAME", when the job asks.
  std::map<std::string, std::string> buffers;
  // What each launch printed, by the kernel's name, when the job asks for the buffers.
  std::map<std::string, std::string> printed;

  // Set by the classifier.
  Signature signature;
  std::optional<FindingKind> kind;  // Set when this is a finding.
  std::string hint;                 // Advice for the user, such as the file's encoding.
  // Whether results were checked against a right answer; unset unless a kernel's body ran.
  std::optional<bool> compared;
  std::string not_compared;                // What prevented it, with its line.
  std::optional<Mismatch> mismatch;        // Of a wrong result.
  std::vector<std::uint32_t> wrong_lines;  // Of every store that left a wrong value. Not stored.
  std::optional<Growth> growth;  // Of a slow compile, or of a hang that has been explained.
};

// Whether a limit on time or memory ended it.
inline bool is_runaway(const Outcome& outcome) {
  return outcome.verdict == Verdict::hang || outcome.reason == Reason::memory;
}

struct Limits {
  double timeout = 60;  // CPU time of the process tree, or wall time without progress.
  std::uint64_t memory = 4ULL << 30;
};

}  // namespace clstress
