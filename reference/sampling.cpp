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
      if (object == nullptr || object->space != ir::Space::global || object->written.empty()) {
        continue;
      }
      written_[object][run_.group.id] = std::exchange(object->written, {});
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

// Work-items are compared one by one, so it does not matter if some write nothing, as at a border.
bool GroupSampler::is_linear(const Writes& writes, std::size_t end) {
  const auto first = writes.find({});
  if (first == writes.end()) return false;
  std::array<std::optional<std::int64_t>, 3> strides;
  for (std::size_t i = 0; i < strides.size(); ++i) {
    Sizes id{};
    id[i] = 1;
    const auto neighbour = writes.find(id);
    if (neighbour == writes.end()) continue;
    for (const auto& [position, extent] : neighbour->second) {
      const auto same = first->second.find(position);
      if (same != first->second.end()) strides[i] = extent.at(end) - same->second.at(end);
    }
  }
  std::map<std::uint32_t, WideInteger> bases;
  for (const auto& [id, extents] : writes) {
    WideInteger shift = 0;
    for (std::size_t i = 0; i < id.size(); ++i) {
      if (id[i] != 0 && !strides[i]) return false;
      shift += WideInteger{strides[i].value_or(0)} * id[i];
    }
    for (const auto& [position, extent] : extents) {
      const WideInteger base = extent.at(end) - shift;
      if (bases.try_emplace(position, base).first->second != base) return false;
    }
  }
  return true;
}

// Whether the sample touches a page that the other groups would write. Those around a group's own
// stores pass: a race at so short a distance shows between the first group and its neighbours.
bool GroupSampler::is_used_between(const Object& object, const Writes& writes) {
  constexpr std::int64_t page = Object::page_bytes;
  std::vector<Extent> groups;
  for (const auto& [id, extents] : writes) {
    Extent& whole = groups.emplace_back(extents.begin()->second);
    for (const auto& [position, extent] : extents) {
      whole = {std::min(whole[0], extent[0]), std::max(whole[1], extent[1])};
    }
  }
  std::ranges::sort(groups);
  std::int64_t covered = groups.front()[1];
  for (const auto& [low, high] : groups) {
    for (std::int64_t index = covered / page + 2; index < low / page - 1; ++index) {
      if (object.is_touched(static_cast<std::uint32_t>(index * page))) return true;
    }
    covered = std::max(covered, high);
  }
  return false;
}

void GroupSampler::check_independence() const {
  for (const auto& [object, writes] : written_) {
    if ((!is_linear(writes, 0) && !is_linear(writes, 1)) || is_used_between(*object, writes)) {
      run_.current = nullptr;
      unknown("a launch too large to run whole, whose work-groups may share parts of " +
              object->description());
    }
  }
}

}  // namespace clstress::reference
