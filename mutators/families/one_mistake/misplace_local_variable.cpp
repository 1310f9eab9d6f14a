// Declares a __local variable in a helper, in an inner block, or with an initialiser.
//
// before: kernel void k(global int *p) { int sum = 0; p[0] = sum; }
// after:  kernel void k(global int *p) { __local int sum = 0; p[0] = sum; }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool misplace_local_variable(Mutation& m) {
  // The one mistake is either the place or the initialiser.
  const Node* variable = m.pick([](const Node& node) {
    return is_plain_variable(node) && is_in_outermost_block_of_kernel(node) == is_initialised(node);
  });
  if (variable == nullptr) return false;
  m.insert(variable->type_range.begin, "__local ");
  return true;
}

}  // namespace clstress::one_mistake
