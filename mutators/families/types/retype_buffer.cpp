// Gives the elements of a kernel's buffer another type, and converts at each load and store.
//
// before: kernel void k(global int *p) { p[0] = 3; }
// after:  kernel void k(__global long *p) { p[0] = ((long)((int)(3))); }
#include "mutators/families/types/retyping.hpp"

namespace clstress::types {
namespace {

// Nothing when the pointer is used in any other way.
std::vector<const Node*> elements_reached_by(const Node& pointer) {
  std::vector<const Node*> elements;
  for (const Node* use : pointer.uses) {
    const Node& user = *use->parent;
    if (user.kind != Kind::subscript && (user.kind != Kind::unary || user.name != "*")) return {};
    elements.push_back(&user);
  }
  return elements;
}

}  // namespace

bool retype_buffer(Mutation& m) {
  const Node* buffer = m.pick(Kind::parameter, [](const Node& node) {
    return node.type->kind == TypeKind::pointer && numeric_of(*node.type->element) &&
           is_entry_kernel(*node.parent) && can_convert_accesses(elements_reached_by(node));
  });
  if (buffer == nullptr || declarations_of(*buffer->parent).size() > 1) return false;
  const Numeric before = *numeric_of(*buffer->type->element);
  const Numeric now = another_type(m, before);
  if (now == before) return false;
  const Type element = renamed(*buffer->type->element, now.name());
  Type pointer = *buffer->type;
  pointer.element = &element;
  m.replace(*buffer, declare(pointer, buffer->name));
  convert_accesses(m, elements_reached_by(*buffer), before, now);
  return true;
}

}  // namespace clstress::types
