// The state of a reduction, which lets it stop at a deadline and continue later.
#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "reducer/interestingness.hpp"

namespace clstress {
namespace reduction {

// What is applied to an edited case before the target gets it.
struct Rendering {
  bool formatted = false;
  bool guarded = false;
};

// The strictest conditions under which a case has been seen to fail.
enum class Confirmed {
  short_limit,
  full_limit,    // The user's limit, perhaps in a warm worker.
  fresh_worker,  // A hang has also outlasted that limit by TestPolicy::hang_factor.
};

struct AcceptedCase {
  TestCase plain;  // What the passes edit. It has no guard, which they could damage.
  Rendering rendering;
  TestCase test;  // `plain` after `rendering`.
  Outcome outcome;
  Confirmed confirmed = Confirmed::short_limit;
};

}  // namespace reduction

struct ReductionState {
  std::vector<reduction::AcceptedCase> history;  // From the input to the smallest so far.
  reduction::TestPolicy policy;
  std::unordered_set<std::uint64_t> rejected_candidates;  // By Candidate::id.
  std::unordered_set<std::uint64_t> rejected_edits;       // Each alone loses the failure.
  double unconfirmed_seconds = 0;  // Spent under the short limit since a full run.
  bool is_normalised = false;
  bool has_extracted = false;  // Extraction need not make the case smaller, so it is done once.
};

}  // namespace clstress
