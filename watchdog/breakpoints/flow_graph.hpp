// The blocks of one function and the branches between them.
#pragma once

#include <cstddef>
#include <vector>

namespace clstress {

struct FlowBlock {
  std::vector<std::size_t> successors;
  bool leaves = false;  // It may also go somewhere unknown, or out of the function.
};

// For each block, whether every way on from it enters code that cannot be reached without it. The
// first time it runs is then also the first for a later block, so it needs no breakpoint of its
// own. Block 0 is the entry, and any block that nothing leads to counts as another.
std::vector<bool> implied_blocks(const std::vector<FlowBlock>& blocks);

}  // namespace clstress
