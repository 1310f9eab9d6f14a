#include "spirv/blocks.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace clstress::spirv {
namespace {

using Blocks = std::map<Id, Code>;

// Tarjan's algorithm. It finds each strongly connected component after all that it leads to.
class Components {
 public:
  explicit Components(const Blocks& blocks) : blocks_(blocks) {}

  std::vector<std::vector<Id>> found;  // Each begins with the block by which it was entered.

  std::size_t visit(Id block) {
    if (!blocks_.contains(block)) return SIZE_MAX;
    const std::size_t own = stack_.size();
    if (const auto [seen, is_new] = places_.emplace(block, own); !is_new) return seen->second;
    stack_.push_back(block);
    std::size_t lowest = own;
    const std::vector<Id> successors = blocks_.at(block).back().successors();
    for (const Id next : std::views::reverse(successors)) {
      lowest = std::min(lowest, visit(next));
    }
    if (lowest < own) return lowest;
    found.emplace_back(stack_.begin() + static_cast<std::ptrdiff_t>(own), stack_.end());
    for (const Id member : found.back()) places_[member] = SIZE_MAX;
    stack_.resize(own);
    return SIZE_MAX;
  }

 private:
  const Blocks& blocks_;
  std::map<Id, std::size_t> places_;  // On the stack.
  std::vector<Id> stack_;
};

// Appends the head, and then the others of `blocks` that it leads to.
void append_in_order(Blocks blocks, Id head, std::vector<Code>& order) {
  order.push_back(blocks.extract(head).mapped());
  Components components(blocks);
  const std::vector<Id> successors = order.back().back().successors();
  for (const Id next : std::views::reverse(successors)) components.visit(next);
  for (const auto& members : std::views::reverse(components.found)) {
    Blocks inner;
    for (const Id member : members) inner[member] = blocks.at(member);
    append_in_order(std::move(inner), members.front(), order);
  }
}

}  // namespace

std::vector<Code> ordered_blocks(Code function) {
  Blocks blocks;
  Id entry = 0;
  const Instruction* label = nullptr;
  for (const Instruction& instruction : function) {
    if (instruction.op == spv::OpLabel) label = &instruction;
    if (label == nullptr || !instruction.ends_block()) continue;
    if (entry == 0) entry = label->result;
    blocks[label->result] = Code(label, &instruction + 1);
  }
  std::vector<Code> order;
  if (entry != 0) append_in_order(std::move(blocks), entry, order);
  return order;
}

}  // namespace clstress::spirv
