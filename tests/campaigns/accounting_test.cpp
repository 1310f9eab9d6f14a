// The sums behind a campaign's plots and limits.
#include <gtest/gtest.h>

#include "campaign/memory_share.hpp"
#include "store/timeline.hpp"

namespace clstress {
namespace {

TEST(Timeline, OfMergedCommandsRisesSteadilyToTheTotals) {
  // A triage with no coverage, a fuzz that resumed it, and a fuzz from another machine. Each makes
  // one run a second, and the last saves a burst just before it ends.
  std::vector<CommandTimeline> commands{{.seconds = 20}, {.seconds = 60}, {.seconds = 70.01}};
  for (unsigned t = 0; t <= 20; t += 2) commands[0].points.push_back({1.0 * t, t, 0, t / 10});
  for (unsigned t = 0; t <= 60; t += 2)
    commands[1].points.push_back({20.0 + t, 20 + t, 100 * t, 2 + t / 10});
  for (unsigned t = 0; t <= 70; t += 2) commands[2].points.push_back({1.0 * t, t, 90 * t, t / 20});
  commands[2].points.push_back({70.01, 73, 6300, 3});

  const std::vector<TimelinePoint> points = joined_timeline(commands, {150.01, 153, 8000, 10});
  ASSERT_GT(points.size(), 50U);
  for (std::size_t i = 1; i < points.size(); ++i) {
    const TimelinePoint& before = points[i - 1];
    EXPECT_GE(points[i].coverage, before.coverage);
    EXPECT_GE(points[i].findings, before.findings);
    EXPECT_LT(1.0 * (points[i].runs - before.runs) / (points[i].seconds - before.seconds), 3);
  }
  EXPECT_EQ(points[10].findings, 2U);
  EXPECT_EQ(points.back().coverage, 8000U);
  EXPECT_EQ(points.back().findings, 10U);
}

TEST(Jobs, StayWithinTheUsableMemory) {
  constexpr std::uint64_t gib = 1ULL << 30;
  EXPECT_EQ(fit_in_memory({2, 4 * gib}, false, 16 * gib), (MemoryShare{2, 4 * gib}));
  EXPECT_EQ(fit_in_memory({2, 4 * gib}, false, 8 * gib), (MemoryShare{2, 7 * gib / 2}));
  EXPECT_EQ(fit_in_memory({64, 4 * gib}, false, 16 * gib), (MemoryShare{7, 2 * gib}));
  EXPECT_EQ(fit_in_memory({64, 4 * gib}, true, 16 * gib), (MemoryShare{3, 4 * gib}));
  EXPECT_EQ(fit_in_memory({4, 4 * gib}, true, gib), (MemoryShare{1, gib - gib / 8}));
}

}  // namespace
}  // namespace clstress
