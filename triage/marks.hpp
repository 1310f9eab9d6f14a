// The entries of a known-findings file, as they apply to one target. A mark covers the cause of its
// reproducer, and not every failure with that signature.
#pragma once

#include <span>
#include <vector>

#include "oracles/classifier.hpp"
#include "store/known_file.hpp"
#include "store/shard_state.hpp"

namespace clstress {

// With the signatures that they have on the classifier's target.
std::vector<Marked> marks_for(std::span<const KnownFinding> known, Classifier& classifier,
                              double deadline = never);

// Mark::none if no mark covers this failure of the program.
Mark mark_of(std::span<const Marked> marks, const Signature& signature, const Program& program);

// Adds them to a campaign.
void apply_marks(ShardState& state, std::span<const KnownFinding> known, double deadline);

}  // namespace clstress
