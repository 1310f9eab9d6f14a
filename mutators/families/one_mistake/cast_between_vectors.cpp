// Casts a vector to another element type, where OpenCL C wants convert_*.
//
// before: kernel void k(global float4 *p, int4 v) { p[0] = convert_float4(v); }
// after:  kernel void k(global float4 *p, int4 v) { p[0] = (float4)(v); }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool cast_between_vectors(Mutation& m) {
  const Node* call = m.pick(Kind::call, [](const Node& node) {
    return node.target == nullptr && node.name.starts_with("convert_") &&
           node.type->kind == TypeKind::vector && node[0].type->kind == TypeKind::vector &&
           node[0].type->name != node.type->name;
  });
  if (call != nullptr && m.random.chance(0.5)) {
    m.replace(call->name_range, "(" + call->type->name + ")");
    return true;
  }
  const Node* vector = m.pick(is_read_vector);
  if (vector == nullptr) return false;
  const Numeric type = *numeric_of(*vector->type);
  const Numeric other = (type.is_float() ? int_type : float_type).with_width(type.width);
  m.wrap(*vector, fmt::format("convert_{}(({})", type.name(), other.name()), ")");
  return true;
}

}  // namespace clstress::one_mistake
