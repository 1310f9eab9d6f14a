// One timeline for a campaign, from the points that each of its commands recorded.
#pragma once

#include <span>
#include <vector>

#include "core/summary.hpp"

namespace clstress {

struct CommandTimeline {
  std::vector<TimelinePoint> points;  // The campaign's totals, as that command saw them.
  double seconds = 0;                 // How long it ran.
};

inline TimelinePoint totals_of(const Summary& summary) {
  return {summary.seconds, summary.tally.runs(), summary.coverage, summary.findings.size()};
}

// Concatenates the commands' timelines. The result starts at zero, never falls, and ends at
// `totals`.
std::vector<TimelinePoint> joined_timeline(std::span<const CommandTimeline> commands,
                                           const TimelinePoint& totals);

}  // namespace clstress
