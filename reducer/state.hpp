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
  provisional,   // A hang under the short limit, or a wrong result with no witness.
  full_limit,    // The user's limit, perhaps in a warm worker.
  fresh_worker,  // A hang has also outlasted InterestingnessTest::final_hang_limit().
};

struct AcceptedCase {
  TestCase plain;  // What the passes edit. It has no guard, which they could damage.
  Rendering rendering;
  TestCase test;  // `plain` after `rendering`.
  Outcome outcome;
  Confirmed confirmed = Confirmed::provisional;
};

}  // namespace reduction

struct ReductionState {
  std::vector<reduction::AcceptedCase> history;  // From the input to the smallest so far.
  reduction::TestPolicy policy;
  std::unordered_set<std::uint64_t> rejected_candidates;  // By Candidate::id.
  std::unordered_set<std::uint64_t> rejected_edits;       // Each alone loses the failure.
  double unconfirmed_cost = 0;  // Of the provisional steps since a confirmation, in confirmations.
  unsigned fruitless_screenings = 0;  // In a row.
  bool is_normalised = false;
  bool has_extracted = false;  // Extraction need not make the case smaller, so it is done once.
};

}  // namespace clstress
