// Runs a finding again, perhaps on another build of its driver, where its signature has changed.
#pragma once

#include <array>
#include <map>
#include <span>

#include "oracles/classifier.hpp"
#include "store/known_file.hpp"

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

// The signatures that the entries have on the classifier's target.
std::map<Signature, KnownFinding> known_signatures(std::span<const KnownFinding> known,
                                                   Classifier& classifier, double deadline = never);

}  // namespace clstress
