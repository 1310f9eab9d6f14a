// A finding: one bug of one target, with all that a report says about it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/kernel_signature.hpp"
#include "core/outcome.hpp"
#include "core/target.hpp"
#include "core/test_case.hpp"

namespace clstress {

enum class Mark { none, known, filed, ignored };
constexpr auto names_of(Mark /*tag*/) { return std::array{"", "known", "filed", "ignored"}; }

// How a finding compares with an older build of its target.
enum class Novelty { untested, fresh, present };
constexpr auto names_of(Novelty /*tag*/) { return std::array{"", "new", "present"}; }

// The nearest variant that works, confirmed by a run.
struct Workaround {
  std::string description;  // "Swap the arguments a and b"
  std::string source;
  std::string options;
};

// The part of the compiler that is at fault, and what shows it.
struct Culprit {
  std::string name;      // A pass, component or built-in; empty where it could not be told.
  std::string evidence;  // In a sentence: "It works with POCL_WORK_GROUP_METHOD=cbs."
  std::string ir;        // The compiler's own form of the reproducer before that pass.
  std::string ir_file;   // Its file's name in the finding's folder: "before.ll".
  std::string command;   // An `opt` or `llc` line that shows the failure on that file.
};

// What another target does with the reproducer.
struct Comparison {
  std::string target;
  std::string version;
  Verdict verdict = Verdict::success;
  Stage stage = Stage::context;
  std::string message;
  Signature signature;
  std::string release;           // "PoCL 7.1"
  std::optional<bool> compared;  // As in an outcome.
};

// The machine that a finding was made on. Nothing here names it or its user.
struct Machine {
  std::string os;
  std::string kernel;
  std::string cpu;
  std::vector<std::string> gpus;  // As lspci -nn would show them, as far as sysfs tells.
  // Hashes of its user name, host name and private folders, so that reports made elsewhere can hide
  // them.
  std::map<std::string, std::string> name_hashes;
};

struct Finding {
  std::string id;  // Never changes.
  std::vector<std::string> aliases;
  FindingKind kind = FindingKind::crash;
  Target target;
  Depth depth = Depth::binary;
  Limits limits;
  Signature signature;
  std::string title;
  std::uint64_t hits = 0;
  std::vector<std::string> members;
  double found_at = 0;  // Unix time.

  TestCase original;
  TestCase repro;  // The smallest so far.
  bool reduced = false;
  std::vector<KernelSignature> kernels;  // Of `repro`.
  Outcome outcome;                       // Of `repro`.
  bool valid = false;                    // `repro`, by the specification.
  std::string diagnostic;                // The error that invalid code should get.
  unsigned failed = 0;                   // Of `runs` in fresh workers.
  unsigned runs = 0;
  bool needs_warm_worker = false;  // It failed only after earlier builds in the same process.
  std::vector<TestCase> prelude;   // Those builds.
  std::string onset;               // From a sweep: the nearest launches that fail and that do not.

  bool explained = false;  // The next three members have been computed.
  std::vector<Comparison> other_targets;
  std::vector<std::string> avoiding_options;
  std::optional<Workaround> workaround;

  bool diagnosed = false;  // The culprit has been looked for.
  Culprit culprit;
  std::vector<std::string> constructs;  // Those of the reduced kernel, sorted.
  // Among the given versions of its driver. Empty where no version tells.
  std::string first_bad;
  std::string last_good;
  std::string known_as;  // The folder of reports/found that has the same cause.

  // The same for findings of several targets that are one bug in shared code: the earliest one's
  // id.
  std::string cause;
  std::vector<std::string> related;  // Findings of other targets that are probably the same bug.
  Mark mark = Mark::none;
  std::string url;
  Novelty novelty = Novelty::untested;
  Machine machine;

  // Its folder in the campaign that it was read from.
  std::string dir;
};

}  // namespace clstress
