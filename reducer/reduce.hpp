// Shrinks a failing case while it keeps failing in the same way.
//
// A case that conforms keeps conforming, a valid one stays valid, an invalid one gains no new kind
// of error, and a file with a kernel keeps one. A guarded case (language/guard.hpp) is only ever
// launched guarded, and loses its guard at the end if it fails the same way without it. The result
// does not depend on `jobs`.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "oracles/classifier.hpp"

namespace clstress {

struct ReductionState;

struct Reduction {
  TestCase test;
  Outcome outcome;          // Of `test`.
  std::uint64_t tests = 0;  // Runs of the target, or of the user's command.
  bool complete = false;    // No pass can shrink it further, and a fresh worker has confirmed it.
  std::shared_ptr<ReductionState> state;  // For ReduceSettings::resume.
};

// The callbacks are optional, and are called on the thread that called reduce().
struct ReduceSettings {
  Target target;
  Conditions conditions;
  unsigned jobs = 1;
  bool keep_names = false;
  // For a crash on damaged memory: a candidate counts wherever a signal ends it.
  bool any_fatal_signal = false;
  // Decides in place of the target: exit status 0 means that the candidate still fails. "{}" is
  // the candidate's path, which is the last word if there is no "{}".
  std::vector<std::string> test_command;
  // What a mutant was derived from, so that the mutations that do not matter are undone first.
  std::optional<TestCase> parent;
  // The measured rate, if known: `failed` of `runs` in fresh workers.
  unsigned failed = 0;
  unsigned runs = 0;
  // From an earlier call whose result is the case given now, so that no test is run again.
  std::shared_ptr<ReductionState> resume;

  // Each new best result. It can be larger than the last, when a confirmation has failed.
  std::function<void(const Reduction&)> on_better;
  // After every test, with the case at hand (a hang's may be unconfirmed) and the pass at work.
  std::function<void(const Reduction&, const std::string& pass)> on_progress;
  // Once for each other finding that a candidate meets. It has not been confirmed.
  std::function<void(const TestCase&, const Outcome&)> on_other_failure;
};

// `failure` is what a Classifier said of `failing` under the same conditions. Returns the best so
// far at conditions.deadline or on Ctrl-C, and never throws Interrupted.
Reduction reduce(const TestCase& failing, const Outcome& failure, const ReduceSettings& settings);

}  // namespace clstress
