// Makes a scalar argument arrive as one lane of a vector.
//
// before: kernel void k(global int *p, int n) { p[0] = n; }
// after:  kernel void k(global int *p, int3 n_lanes1) { int n = n_lanes1.s2; p[0] = n; }
#include "mutators/families/arg_order/argument_position.hpp"

namespace clstress::arg_order {

bool widen_argument_to_vector(Mutation& m) {
  const Node* parameter = m.pick([](const Node& node) {
    return is_changeable_value_parameter(node) && node.type->is_scalar() && has_room(*node.parent);
  });
  if (parameter == nullptr || declarations_of(*parameter->parent).size() > 1) return false;
  const unsigned width = m.random.pick({2U, 3U, 3U, 3U, 4U, 8U, 16U});
  const std::string lanes = m.fresh(parameter->name + "_lanes");
  m.replace(*parameter, fmt::format("{}{} {}", parameter->type->name, width, lanes));
  m.declare_first_in(*parameter->parent,
                     fmt::format("{} = {}.s{:x};", declare(*parameter->type, parameter->name),
                                 lanes, m.random.below(width)));
  return true;
}

}  // namespace clstress::arg_order
