// The blocks of one function and the branches between them.
#pragma once

#include <cstddef>
#include <vector>

namespace clstress {

struct FlowBlock {
  std::vector<std::size_t> successors;
  bool leaves = false;  // It may also go somewhere unknown, or out of the function.
};

// A block is implied when it dominates all its successors. Its first execution is then also the
// first for one of them, so it needs no breakpoint. Block 0 is the entry, and an unreachable block
// counts as another entry.
std::vector<bool> implied_blocks(const std::vector<FlowBlock>& blocks);

}  // namespace clstress
