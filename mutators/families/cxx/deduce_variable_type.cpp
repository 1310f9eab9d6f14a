// Leaves the type of a variable, and the address space of what it points to, to deduction.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { global int *q = p + 1; *q = 1; }
// after:  kernel void k(global int *p) { auto *q = p + 1; *q = 1; }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool deduce_variable_type(Mutation& m) {
  const Node* variable = m.pick(Kind::variable, [](const Node& node) {
    const Type& type = *node.type;
    if (node.children.empty() || shares_declaration(node) || node.is_static || type.is_volatile ||
        type.space != Space::private_ || node[0].kind == Kind::initialiser_list) {
      return false;
    }
    const Type& given = *node[0].type;
    if (type.kind != TypeKind::pointer) return numeric_of(type) && type.name == given.name;
    return given.kind == TypeKind::pointer && type.element->kind != TypeKind::array &&
           can_spell(type) && can_spell(given) && type.element->space == given.element->space &&
           spell(*type.element) == spell(*given.element);
  });
  if (variable == nullptr) return false;
  const bool shows_pointer = variable->type->kind == TypeKind::pointer && m.random.chance(0.5);
  m.replace(variable->type_range, fmt::format("{}{}", shows_pointer ? "auto *" : "auto ",
                                              variable->type->is_const ? "const " : ""));
  return true;
}

}  // namespace clstress::cxx
