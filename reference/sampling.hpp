// Chooses the work-groups that stand for a launch that is too large to run whole.
#pragma once

#include <random>

#include "reference/run.hpp"

namespace clstress::reference {

// `done` groups have run, and `before` is the budget as it was before the first of them.
bool should_sample(const Run& run, const Budget& before, std::uint64_t done);

// The groups that are left out could race with those that run. So a sample counts only if the
// groups look independent: where each writes in a buffer must be a linear function of its id.
class GroupSampler {
 public:
  explicit GroupSampler(Run& run);

  // Call it when the previous group has run.
  std::optional<Sizes> next_group();

 private:
  struct Extent {
    Sizes group{};
    std::array<std::int64_t, 2> ends{};
  };

  void check_independence() const;

  Run& run_;
  Budget before_;
  std::vector<Sizes> fixed_;
  std::set<Sizes> done_;
  std::map<const Object*, std::vector<Extent>> written_;
  std::mt19937_64 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run takes the same groups.
};

}  // namespace clstress::reference
