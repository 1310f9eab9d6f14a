// Adds a few chars and shorts to a kernel's arguments, so that what follows needs padding.
//
// before: kernel void k(global char *p) { p[0] = 1; }
// after:  kernel void k(char arg1, global char *p) {
//     p[get_global_id(0)] += arg1;
//     p[0] = 1;
//   }
#include "mutators/families/arg_order/argument_position.hpp"

namespace clstress::arg_order {

bool add_small_arguments(Mutation& m) {
  const std::optional<ArgumentPosition> position = pick_position(m);
  if (!position) return false;
  Arguments arguments;
  for (int count = m.random.between(1, 3); count > 0; --count) {
    append_value(m, *position, arguments, small_scalar(m));
  }
  if (m.random.chance(0.3)) {
    const unsigned width = m.random.pick({2U, 4U, 8U, 16U});
    append_value(m, *position, arguments, argument_scalar(m).with_width(width));
  }
  add_arguments(m, *position, arguments);
  return true;
}

}  // namespace clstress::arg_order
