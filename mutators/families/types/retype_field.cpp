// Gives a scalar field another type, which moves the fields after it, and converts at each use.
//
// before: struct s { int a; }; kernel void k(global struct s *p) { p->a = 3; }
// after:  struct s { char a; };
//   kernel void k(global struct s *p) { p->a = ((char)((int)(3))); }
#include "mutators/families/types/retyping.hpp"

namespace clstress::types {

bool retype_field(Mutation& m) {
  const Node* field = m.pick(Kind::field, [](const Node& node) {
    return node.type->is_scalar() && !shares_declaration(node) && can_convert_accesses(node.uses);
  });
  if (field == nullptr) return false;
  const Numeric before = numeric_type(*field);
  const Numeric now = any_scalar(m);
  if (now == before) return false;
  m.replace(field->type_range, spell(renamed(*field->type, now.name())) + " ");
  convert_accesses(m, field->uses, before, now);
  return true;
}

}  // namespace clstress::types
