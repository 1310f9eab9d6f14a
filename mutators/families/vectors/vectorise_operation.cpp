// Does a scalar operation in a vector of any element type.
//
// before: kernel void k(global int *p, int a, int b) { *p = a * b; }
// after:  kernel void k(global int *p, int a, int b) { *p = shuffle(((((int2)(a)) + (int2)(0, 1)) *
//   (((int2)(b)) + (int2)(0, 1))), ((uint2)(((uint)b)))).s0; }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool vectorise_operation(Mutation& m) {
  const Node* operation = pick_operand(
      m, [](const Node& node) { return node.type->is_scalar() && is_arithmetic_operation(node); });
  if (operation == nullptr) return false;
  const Numeric result = numeric_type(*operation);
  const Numeric element = result.is_float() || m.random.chance(0.4) ? result : any_integer(m);
  const Numeric type = element.with_width(any_width(m));
  std::vector<std::string> sides;
  for (const Node* side : operation->children) {
    if (!enable_type(m, numeric_type(*side))) return false;
    const Vector vector = as_vector(m, *side, type.width);
    sides.push_back(convert(vector.text, vector.type, type));
  }
  const std::string lanes = fmt::format("({} {} {})", sides[0], operation->name, sides[1]);
  replace_by_lanes(m, *operation, {lanes, type});
  return true;
}

}  // namespace clstress::vectors
