#include "store/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace clstress {
namespace {

// sum + (point - start) for each count, but no less than `least`.
TimelinePoint plus_gain(const TimelinePoint& sum, const TimelinePoint& start,
                        const TimelinePoint& point, const TimelinePoint& least) {
  const auto add = [&](auto count) {
    return std::max(least.*count, sum.*count + point.*count - std::min(point.*count, start.*count));
  };
  return {add(&TimelinePoint::seconds), add(&TimelinePoint::runs), add(&TimelinePoint::coverage),
          add(&TimelinePoint::findings)};
}

std::uint64_t scaled(std::uint64_t count, std::uint64_t to, std::uint64_t from) {
  return from == 0 ? 0 : std::llround(1.0L * count * to / from);
}

}  // namespace

std::vector<TimelinePoint> joined_timeline(std::span<const CommandTimeline> commands,
                                           const TimelinePoint& totals) {
  std::vector<TimelinePoint> points(1);
  for (const CommandTimeline& command : commands) {
    if (command.points.empty()) continue;
    // If the campaign's total time equals this command's, the command started the campaign, so its
    // counts start from zero.
    const bool began_it = std::abs(command.points.back().seconds - command.seconds) < 0.01;
    const TimelinePoint start = began_it ? TimelinePoint{} : command.points.front();
    const TimelinePoint before = points.back();
    for (const TimelinePoint& point : command.points) {
      points.push_back(plus_gain(before, start, point, points.back()));
    }
  }
  const TimelinePoint sum = points.back();
  if (sum.seconds <= 0) return {};

  // Commands that ran at once each counted the other's work, and merged campaigns have sites and
  // findings in common, so the sums are scaled to the totals. Counts are saved in bursts, so points
  // that are close together would show false speeds.
  const double least_gap = std::max(1.0, totals.seconds / 400);
  std::vector<TimelinePoint> shown(1);
  for (const TimelinePoint& point : points) {
    const double seconds = point.seconds * totals.seconds / sum.seconds;
    if (seconds < shown.back().seconds + least_gap || seconds > totals.seconds - least_gap)
      continue;
    shown.push_back(
        {seconds, scaled(point.runs, totals.runs, sum.runs),
         scaled(point.coverage, totals.coverage, sum.coverage),
         scaled(point.findings, std::min(totals.findings, sum.findings), sum.findings)});
  }
  shown.push_back(totals);
  return shown;
}

}  // namespace clstress
