// Edits that may avoid a compiler's bug. They are only proposals: many give invalid code, and only
// a run shows whether one works. None removes a store, a call, an operation or a value: a kernel
// that no longer does its work is no workaround.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/outcome.hpp"
#include "core/test_case.hpp"
#include "language/edits.hpp"

namespace clstress {

// In the order of preference.
enum class Meaning {
  kept,  // The same results, or for invalid code the results that were surely meant.
  changed,
};

struct Proposal {
  std::string description;  // An imperative with no full stop.
  std::vector<Edit> edits;
  double priority = 0;  // A guess at how likely it is to work and to be of use, from 0 to 1.
  Meaning meaning = Meaning::kept;
  std::optional<std::string> options;  // When it changes the build options.
  // The same for the same edit of any kernel. A proposer sets it only if it has several kinds.
  std::string kind;
};

// Those that keep the meaning come first, and then those of higher priority.
std::vector<Proposal> propose_workarounds(const TestCase& test, const Program& program,
                                          const Outcome& failure);

// Nothing when its edits overlap or change nothing.
std::optional<TestCase> apply_proposal(const TestCase& test, const Proposal& proposal);

}  // namespace clstress
