// Adds a 3-element vector, which takes the room of four, to a kernel's arguments.
//
// before: kernel void k(global float *p) { p[0] = 1; }
// after:  kernel void k(float3 arg1, global float *p) {
//     p[get_global_id(0)] += ((float)(arg1.s0 + arg1.s1 + arg1.s2));
//     p[0] = 1;
//   }
#include "mutators/families/arg_order/slots.hpp"

namespace clstress::arg_order {

bool add_vector3_argument(Mutation& m) {
  const std::optional<Slot> slot = pick_slot(m);
  if (!slot) return false;
  Arguments arguments;
  append_value(m, *slot, arguments, argument_scalar(m).with_width(3));
  add_arguments(m, *slot, arguments);
  return true;
}

}  // namespace clstress::arg_order
