#include "reference/partitions.hpp"

#include <algorithm>

namespace clstress::reference {

GroupShapes group_shapes(const LaunchPlan& plan, bool may_be_ragged) {
  constexpr std::uint64_t largest_group = 8192, largest_tried = 1024;
  constexpr std::size_t most_shapes = 10;
  const Sizes global = padded(plan.global, 1), given = padded(plan.local, 1);
  WideInteger items = 1, group_items = 1;
  for (std::size_t i = 0; i < global.size(); ++i) {
    items *= global[i];
    group_items *= given[i];
    if (items == 0 || items > WideInteger{1} << 48 || group_items == 0 ||
        group_items > largest_group) {
      unknown("a launch of this size");
    }
    if (global[i] % given[i] != 0 && !may_be_ragged) {
      unknown("a local size that does not divide the global size");
    }
  }
  if (!plan.local.empty()) return {{given}};

  std::vector<Sizes> all{given};
  for (std::size_t i = 0; i < global.size(); ++i) {
    for (Sizes shape : std::vector(all)) {
      for (shape[i] = 2; shape[i] <= global[i] && volume(shape) <= largest_group; ++shape[i]) {
        if (global[i] % shape[i] == 0) all.push_back(shape);
      }
    }
  }
  std::ranges::stable_sort(all, {}, volume);
  const Sizes largest = all.back();
  std::erase_if(all, [](const Sizes& shape) { return volume(shape) > largest_tried; });
  const std::size_t count = std::min(all.size(), most_shapes);
  GroupShapes chosen{{given}, count == all.size() && items <= largest_tried && !may_be_ragged};
  for (std::size_t i = 1; i < count; ++i) {
    chosen.shapes.push_back(all[i * (all.size() - 1) / (count - 1)]);
  }
  if (largest != all.back()) chosen.shapes.push_back(largest);  // CPU drivers choose such groups.
  if (may_be_ragged && global[0] > 2) {
    chosen.shapes.push_back({std::min(global[0] - 1, largest_tried / 4 - 1), 1, 1});
  }
  return chosen;
}

std::vector<Partition> partitions_of(const Sizes& local) {
  const auto items = static_cast<std::uint32_t>(volume(local));
  // A size may exceed the work-group, whose only sub-group is then partly filled.
  std::set<std::uint32_t> sizes{static_cast<std::uint32_t>(local[0]), items <= 32 ? 64U : 128U};
  for (std::uint32_t size = 1; size < items && size <= 64; size *= 2) sizes.insert(size);
  sizes.erase(items);
  std::vector<Partition> partitions{{local, items}};
  for (const std::uint32_t size : sizes) partitions.push_back({local, size});
  // Nothing promises that sub-groups follow the local ids, or that their size is a power of two.
  if (items > 1) partitions.push_back({local, 3, true});
  return partitions;
}

}  // namespace clstress::reference
