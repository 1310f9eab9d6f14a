// Runs a finding again, perhaps on another build of its driver, where its signature has changed.
#pragma once

#include <array>
#include <vector>

#include "core/finding.hpp"
#include "oracles/classifier.hpp"

namespace clstress {

enum class Standing { fixed, remains, changed };
constexpr auto names_of(Standing /*tag*/) { return std::array{"fixed", "remains", "changed"}; }

struct Replay {
  Standing standing = Standing::fixed;
  Outcome outcome;
  unsigned runs = 0;  // A flaky finding is run until it fails, or a miss is unlikely.
};

// On the classifier's target, under the finding's depth and limits.
Replay replay(const Finding& finding, Classifier& classifier, double deadline = never,
              std::vector<Target> peers = {});

// The part of a signature that survives a rebuild of the driver: its stage, its message, and the
// name of its top frame or of that frame's library. Where a hang is caught moves too much to count.
Signature lasting_part(Signature signature);

}  // namespace clstress
