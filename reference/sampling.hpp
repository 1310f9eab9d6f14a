// Chooses the work-groups that stand for a launch that is too large to run whole.
#pragma once

#include <random>

#include "reference/run.hpp"

namespace clstress::reference {

// `done` groups have run, and `before` is the budget as it was before the first of them.
bool should_sample(const Run& run, const Budget& before, std::uint64_t done);

// The groups that are left out could race with those that run. So a sample counts only if the
// groups look independent: where a work-item writes must be a linear function of its group's id,
// and none may use a part of it that lies where the others would write.
class GroupSampler {
 public:
  explicit GroupSampler(Run& run);

  // Call it when the previous group has run.
  std::optional<Sizes> next_group();

 private:
  // What the work-items of each group have written in one object, by their positions.
  using Writes = std::map<Sizes, std::map<std::uint32_t, Extent>>;

  static bool is_linear(const Writes& writes, std::size_t end);
  static bool is_used_between(const Object& object, const Writes& writes);
  void check_independence() const;

  Run& run_;
  Budget before_;
  std::vector<Sizes> fixed_;
  std::set<Sizes> done_;
  std::map<const Object*, Writes> written_;
  std::mt19937_64 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run takes the same groups.
};

}  // namespace clstress::reference
