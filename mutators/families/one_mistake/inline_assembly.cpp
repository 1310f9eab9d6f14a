// Adds inline assembly that is empty, and so suits every target: a fence for the optimiser, or a
// claim to use or change a variable.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  kernel void k(global int *p) { __asm__ volatile("" ::: "memory"); p[0] = 1; }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool inline_assembly(Mutation& m) {
  const Node* place = m.pick_place();
  if (place == nullptr) return false;
  const Node* variable = m.pick_visible(*place, [](const Node& node) {
    return node.type->is_scalar() && !node.type->is_const && node.type->space == Space::private_ &&
           is_initialised(node);
  });
  std::string operands = R"(::: "memory")";
  if (variable != nullptr && m.random.chance(0.7)) {
    operands = fmt::format("{}({})", m.one_of({R"(: "+r")", R"(:: "r")"}), variable->name);
  }
  m.insert_before(*place, fmt::format(R"(__asm__ volatile("" {});)", operands));
  return true;
}

}  // namespace clstress::one_mistake
