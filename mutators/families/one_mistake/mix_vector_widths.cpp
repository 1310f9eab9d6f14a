// Gives an operator two vectors of different widths.
//
// before: kernel void k(global int4 *p) { p[0] += p[1]; }
// after:  kernel void k(global int4 *p) { p[0] += (p[1]).s012; }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool mix_vector_widths(Mutation& m) {
  const Node* operation = m.pick([](const Node& node) {
    return (node.kind == Kind::binary || node.kind == Kind::assignment) && node.name != "," &&
           node[0].type->kind == TypeKind::vector && node[1].type->kind == TypeKind::vector;
  });
  if (operation == nullptr) return false;
  const Node& right = (*operation)[1];
  std::vector<unsigned> widths{2, 3, 4};
  std::erase(widths, right.type->count);
  const unsigned width = m.random.pick(widths);
  std::string lanes;
  for (unsigned lane = 0; lane < width; ++lane) lanes += std::to_string(lane % right.type->count);
  m.wrap(right, "(", ").s" + lanes);
  return true;
}

}  // namespace clstress::one_mistake
