// How the results of a launch differ from the expected ones.
#pragma once

#include <string>
#include <vector>

#include "core/outcome.hpp"
#include "reference/execute.hpp"

namespace clstress::oracles {

using reference::Execution;
using reference::ExpectedValue;

// Whether the launch is defined and the specification fixes some of its results.
bool is_comparable(const Execution& expected);
// Whether every work-item is known to end, with no undefined behaviour.
bool is_proved(const Execution& expected);
// Whether the outcome holds the results of that kernel.
bool has_results(const Execution& expected, const Outcome& outcome);

// The first wrong scalar that one source line stored, or wrong printf output.
struct Difference {
  const ExpectedValue* value = nullptr;  // Points into the Execution. Null for printf output.
  Mismatch mismatch;

  bool has_place_of(const Difference& other) const {
    return mismatch.line == other.mismatch.line && (value == nullptr) == (other.value == nullptr);
  }
};

// One for each line with a wrong store, narrow misses last. None unless has_results().
std::vector<Difference> differences(const Execution& expected, const Outcome& outcome);
bool is_right(const Execution& expected, const Outcome& outcome);

// The values of the side file's `expect`; none if it has none for this kernel.
Execution expected_by_user(const LaunchPlan& plan);
// Every scalar that the launch left in its buffers, as what another run is expected to give.
Execution results_of(const LaunchPlan& plan, const Outcome& outcome);

// "kernel 'k' leaves 0x3 at byte 8 of 'out', where 0x2 is right"
std::string mismatch_text(const Mismatch& mismatch);

}  // namespace clstress::oracles
