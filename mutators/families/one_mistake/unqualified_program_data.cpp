// Declares data at program scope outside __constant, which OpenCL C 1.x does not allow.
//
// before: constant int n = 3; kernel void k(global int *p) { p[0] = n; }
// after:  const int n = 3; kernel void k(global int *p) { p[0] = n; }
#include "language/memory.hpp"
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool unqualified_program_data(Mutation& m) {
  if (m.version() >= 200) return false;
  const Node* variable = m.pick(Kind::variable, [](const Node& node) {
    return node.parent->parent->kind == Kind::unit && node.type->kind != TypeKind::sampler;
  });
  if (variable == nullptr) return false;
  const auto qualifier = find_token(m.program, variable->type_range, {"constant", "__constant"});
  if (!qualifier) return false;
  m.replace(*qualifier, m.one_of({"", "const", "__global", "__local"}));
  return true;
}

}  // namespace clstress::one_mistake
