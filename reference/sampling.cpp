#include "reference/sampling.hpp"

#include <algorithm>

namespace clstress::reference {
namespace {

constexpr std::uint64_t fewest_groups_to_sample = 16;

constexpr std::uint64_t steps_for_sample = 500'000;

}  // namespace

bool should_sample(const Run& run, const Budget& before, std::uint64_t done) {
  const std::uint64_t groups = volume(run.groups);
  const std::uint64_t steps = run.budget.steps - before.steps;
  if (groups < fewest_groups_to_sample || done == groups) return false;
  // The first groups also pay for the pages that later ones use, so they predict too much.
  const bool can_predict = steps > steps_for_sample / 4;
  const std::uint64_t affordable = (Budget::most_steps - before.steps) / 4;
  return (can_predict && WideInteger{steps} * groups / done > affordable) ||
         run.budget.bytes > Budget::most_bytes / 2;
}

GroupSampler::GroupSampler(Run& run) : run_(run), before_(run.budget) {
  // They are taken from the back, so the first group and its neighbours come first.
  fixed_.push_back({run.groups[0] - 1, run.groups[1] - 1, run.groups[2] - 1});
  fixed_.push_back({run.groups[0] / 2, run.groups[1] / 2, run.groups[2] / 2});
  for (std::size_t i = 0; i < run.groups.size(); ++i) {
    if (run.groups[i] > 1) fixed_.emplace_back().at(i) = 1;
  }
  fixed_.emplace_back();
}

std::optional<Sizes> GroupSampler::next_group() {
  for (const std::vector<Object*>* objects : {&run_.arguments, &run_.variables}) {
    for (Object* object : *objects) {
      if (object == nullptr || object->space != ir::Space::global || object->highest_written == 0) {
        continue;
      }
      written_[object].push_back({run_.group.id,
                                  {std::exchange(object->lowest_written, UINT32_MAX),
                                   std::exchange(object->highest_written, 0)}});
    }
  }
  while (!fixed_.empty() || (run_.budget.steps - before_.steps < steps_for_sample &&
                             done_.size() < volume(run_.groups) / 2)) {
    const Sizes id =
        fixed_.empty() ? coordinates(run_.groups, random_() % volume(run_.groups)) : fixed_.back();
    if (!fixed_.empty()) fixed_.pop_back();
    run_.budget.spend(20);
    if (done_.insert(id).second) return id;
  }
  check_independence();
  return {};
}

void GroupSampler::check_independence() const {
  for (const auto& entry : written_) {
    const std::vector<Extent>& extents = entry.second;
    const auto is_linear = [&](std::size_t end) {
      const std::int64_t base = extents[0].ends.at(end);
      std::array<std::int64_t, 3> strides{};
      for (const Extent& extent : extents) {
        const Sizes& id = extent.group;
        const bool is_neighbour_of_first = id[0] + id[1] + id[2] == 1;
        WideInteger expected = base;
        for (std::size_t i = 0; i < id.size(); ++i) {
          if (is_neighbour_of_first && id[i] == 1) strides[i] = extent.ends.at(end) - base;
          expected += WideInteger{strides[i]} * id[i];
        }
        if (expected != extent.ends.at(end)) return false;
      }
      return extents[0].group == Sizes{};
    };
    if (!is_linear(0) && !is_linear(1)) {
      run_.current = nullptr;
      unknown("a launch too large to run whole, whose work-groups may share parts of " +
              entry.first->description());
    }
  }
}

}  // namespace clstress::reference
