// Sizes an array by a value that is known only at run time.
//
// before: kernel void k(global int *p) { local int tile[8]; tile[0] = p[0]; }
// after:  kernel void k(global int *p) { local int tile[get_local_size(0)]; tile[0] = p[0]; }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool variable_length_array(Mutation& m) {
  const Node* array = m.pick(Kind::variable, [](const Node& node) {
    return node.type->kind == TypeKind::array && !is_initialised(node);
  });
  const auto length = array == nullptr ? std::nullopt : array_length(m.program, *array);
  if (!length) return false;
  const Node* count = m.pick_visible(*array->parent, [](const Node& variable) {
    return variable.type->kind == TypeKind::integer && variable.kind == Kind::parameter;
  });
  m.replace(*length, count != nullptr && m.random.chance(0.6) ? count->name : "get_local_size(0)");
  return true;
}

}  // namespace clstress::one_mistake
