#include "watchdog/breakpoints/flow_graph.hpp"

#include <algorithm>
#include <utility>

namespace clstress {
namespace {

// Dominators are found by iteration over the blocks in postorder. One more node, the last, stands
// for everything outside the function.
struct Ordering {
  std::vector<std::size_t> blocks;                     // By rank.
  std::vector<std::size_t> ranks;                      // By block.
  std::vector<std::vector<std::size_t>> predecessors;  // Of each block; the outside is the count.
};

Ordering postorder(const std::vector<FlowBlock>& blocks) {
  const std::size_t outside = blocks.size();
  Ordering order{.ranks = std::vector(outside + 1, outside)};
  order.predecessors.resize(outside);
  std::vector<bool> met(outside);
  std::vector<std::pair<std::size_t, std::size_t>> path;  // A block, and its next successor.
  for (std::size_t entry = 0; entry < outside; ++entry) {
    if (met[entry]) continue;
    met[entry] = true;
    order.predecessors[entry].push_back(outside);
    for (path = {{entry, 0}}; !path.empty();) {
      const auto [block, taken] = path.back();
      if (taken == blocks[block].successors.size()) {
        order.ranks[block] = order.blocks.size();
        order.blocks.push_back(block);
        path.pop_back();
        continue;
      }
      const std::size_t next = blocks[block].successors[path.back().second++];
      order.predecessors[next].push_back(block);
      if (!met[next]) path.emplace_back(next, 0);
      met[next] = true;
    }
  }
  return order;
}

std::vector<std::size_t> nearest_dominators(const std::vector<FlowBlock>& blocks) {
  const Ordering order = postorder(blocks);
  const std::size_t unknown = blocks.size() + 1;
  std::vector<std::size_t> dominator(blocks.size() + 1, unknown);
  dominator.back() = blocks.size();
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto block = order.blocks.rbegin(); block != order.blocks.rend(); ++block) {
      std::size_t common = unknown;
      for (std::size_t other : order.predecessors[*block]) {
        if (dominator[other] == unknown) continue;
        if (common == unknown) common = other;
        while (common != other) {
          std::size_t& lower = order.ranks[common] < order.ranks[other] ? common : other;
          lower = dominator[lower];
        }
      }
      changed |= std::exchange(dominator[*block], common) != common;
    }
  }
  return dominator;
}

}  // namespace

std::vector<bool> implied_blocks(const std::vector<FlowBlock>& blocks) {
  const std::vector<std::size_t> dominator = nearest_dominators(blocks);
  std::vector<bool> implied(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const auto& [successors, leaves] = blocks[i];
    implied[i] =
        !leaves && !successors.empty() &&
        std::ranges::all_of(successors, [&](std::size_t next) { return dominator[next] == i; });
  }
  return implied;
}

}  // namespace clstress
