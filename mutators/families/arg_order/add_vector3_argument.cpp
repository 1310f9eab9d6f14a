// Adds a 3-element vector, which takes the room of four, to a kernel's arguments.
//
// before: kernel void k(global float *p) { p[0] = 1; }
// after:  kernel void k(float3 arg1, global float *p) {
//     p[get_global_id(0)] += ((float)(arg1.s0 + arg1.s1 + arg1.s2));
//     p[0] = 1;
//   }
#include "mutators/families/arg_order/argument_position.hpp"

namespace clstress::arg_order {

bool add_vector3_argument(Mutation& m) {
  const std::optional<ArgumentPosition> position = pick_position(m);
  if (!position) return false;
  Arguments arguments;
  append_value(m, *position, arguments, argument_scalar(m).with_width(3));
  add_arguments(m, *position, arguments);
  return true;
}

}  // namespace clstress::arg_order
