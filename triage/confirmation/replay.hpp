// Runs a finding again, perhaps on another build of its driver, where its signature has changed.
#pragma once

#include <array>
#include <map>
#include <span>

#include "store/known_file.hpp"
#include "triage/examiner.hpp"

namespace clstress {

enum class Standing { fixed, remains, changed };
constexpr auto names_of(Standing /*tag*/) { return std::array{"fixed", "remains", "changed"}; }

struct Replay {
  Standing standing = Standing::fixed;
  Outcome outcome;
  unsigned runs = 0;  // A flaky finding is run until it shows, or luck is ruled out.
};

// On the examiner's target, under the finding's depth and limits.
Replay replay(const Finding& finding, Examiner& examiner, double deadline = never,
              std::vector<Target> peers = {});

// The signatures that the entries have on the examiner's target.
std::map<std::string, KnownFinding> known_signatures(std::span<const KnownFinding> known,
                                                     Examiner& examiner, double deadline = never);

}  // namespace clstress
