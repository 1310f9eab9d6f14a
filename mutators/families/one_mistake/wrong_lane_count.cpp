// Gives a vector literal one part too few or too many.
//
// before: kernel void k(global int4 *p) { p[0] = (int4)(1, 2, 3, 4); }
// after:  kernel void k(global int4 *p) { p[0] = (int4)(1, 2, 4); }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool wrong_lane_count(Mutation& m) {
  const Node* literal = m.pick(Kind::vector_literal, [](const Node& node) {
    return node.children.size() > 1 && std::ranges::all_of(node.children, &Node::editable);
  });
  if (literal == nullptr) return false;
  const std::size_t index = 1 + m.random.below(literal->children.size() - 1);
  const Node& part = (*literal)[index];
  // One part alone would fill every lane.
  if (literal->children.size() > 2 && m.random.chance(0.6)) {
    m.replace(Range{(*literal)[index - 1].range.end, part.range.end}, "");
  } else {
    m.insert(part.range.end, ", " + m.text(part));
  }
  return true;
}

}  // namespace clstress::one_mistake
