// Makes an integer field a bit-field, which OpenCL C does not have.
//
// before: struct s { int a; }; kernel void k(global struct s *p) { p->a = 1; }
// after:  struct s { int a : 4; }; kernel void k(global struct s *p) { p->a = 1; }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool bit_field_member(Mutation& m) {
  const Node* field =
      m.pick(Kind::field, [](const Node& node) { return node.type->kind == TypeKind::integer; });
  if (field == nullptr) return false;
  m.insert(field->name_range.end,
           fmt::format(" : {}", 1 + m.random.below(field->type->bytes * 8 - 1)));
  return true;
}

}  // namespace clstress::one_mistake
