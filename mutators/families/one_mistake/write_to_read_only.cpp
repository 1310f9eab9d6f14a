// Writes to __constant or const memory.
//
// before: kernel void k(global int *p, constant int *c) { p[0] = c[0]; }
// after:  kernel void k(global int *p, constant int *c) { p[0] = (c[0] += 1); }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool write_to_read_only(Mutation& m) {
  const Node* value = m.pick([](const Node& node) {
    return is_loaded_number(node) && (node.type->is_const || node.type->space == Space::constant);
  });
  if (value == nullptr) return false;
  m.wrap(*value, "(", m.one_of({" += 1)", " *= 2)", " = 0)"}));
  return true;
}

}  // namespace clstress::one_mistake
