// Gives an array, or an array in a struct, no elements.
//
// before: kernel void k(global int *p) { int a[4]; a[p[0]] = 1; p[1] = a[0]; }
// after:  kernel void k(global int *p) { int a[0]; a[p[0]] = 1; p[1] = a[0]; }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool zero_length_array(Mutation& m) {
  const Node* array = m.pick([](const Node& node) {
    return (node.kind == Kind::variable || node.kind == Kind::field) && node.children.empty() &&
           node.type->kind == TypeKind::array && !node.uses.empty();
  });
  const auto length = array == nullptr ? std::nullopt : array_length(m.program, *array);
  if (!length) return false;
  m.replace(*length, "0");
  return true;
}

}  // namespace clstress::one_mistake
