// All that a reduction knows, so that it can stop at a deadline and go on later.
#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "reducer/judge.hpp"

namespace clstress {
namespace reduction {

// How a case is turned into what the target gets.
struct Dress {
  bool formatted = false;
  bool guarded = false;
};

enum class Proof {
  quick,    // It failed under the short limit.
  full,     // It failed under the user's limit, perhaps in a warm worker.
  lasting,  // And in a fresh worker; a hang also outlasted the limit several times.
};

// A case that failed.
struct Milestone {
  TestCase plain;  // What the passes edit: it has no guard for them to damage.
  Dress dress;
  TestCase test;
  Outcome outcome;
  Proof proof = Proof::quick;
};

}  // namespace reduction

struct ReductionState {
  std::vector<reduction::Milestone> trail;  // From the input to the smallest so far.
  reduction::Method method;
  std::unordered_set<std::uint64_t> refuted;  // Candidates that do not fail.
  std::unordered_set<std::uint64_t> settled;  // Opportunities that lose the failure.
  double unconfirmed_seconds = 0;             // Spent under the short limit since a full run.
  bool is_tidy = false;
};

}  // namespace clstress
