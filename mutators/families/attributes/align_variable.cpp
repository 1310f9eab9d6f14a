// Aligns a private, __local or __constant object more strictly than its type needs.
//
// before: kernel void k(global int *p) { int a[2] = {1, 2}; *p = a[*p]; }
// after:  kernel void k(global int *p) { __attribute__((aligned(256))) int a[2] = {1, 2};
//   *p = a[*p]; }
#include <bit>

#include "mutators/mutation.hpp"

namespace clstress::attributes {

bool align_variable(Mutation& m) {
  // Other variables are kept in registers, where alignment has no effect.
  const Node* variable = m.pick(Kind::variable, [](const Node& node) {
    const Type& type = *node.type;
    const bool is_in_memory =
        type.kind == TypeKind::array || type.is_record() ||
        (type.is_numeric() && (type.space != Space::private_ || type.is_volatile));
    return is_in_memory && node.parent->editable && &(*node.parent)[0] == &node;
  });
  if (variable == nullptr) return false;
  const Type* element = variable->type;
  while (element->kind == TypeKind::array) element = element->element;
  const unsigned alignment = std::max(1U << m.random.between(4, 12), std::bit_ceil(element->bytes));
  m.insert(variable->parent->range.begin, fmt::format("__attribute__((aligned({}))) ", alignment));
  return true;
}

}  // namespace clstress::attributes
