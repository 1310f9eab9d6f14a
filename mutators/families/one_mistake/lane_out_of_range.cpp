// Selects a lane that the vector does not have.
//
// before: kernel void k(global int *p, int2 v) { p[0] = v.y; }
// after:  kernel void k(global int *p, int2 v) { p[0] = v.z; }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool lane_out_of_range(Mutation& m) {
  const Node* swizzle = m.pick(Kind::swizzle, [](const Node& node) {
    return node.type->is_scalar() && node[0].type->kind == TypeKind::vector &&
           node[0].type->count < 16;
  });
  if (swizzle == nullptr) return false;
  const unsigned width = (*swizzle)[0].type->count;
  const bool by_letter = width < 4 && m.random.chance(0.7);
  m.replace(swizzle->name_range,
            by_letter ? std::string(1, "xyzw"[width]) : fmt::format("s{}", width));
  return true;
}

}  // namespace clstress::one_mistake
