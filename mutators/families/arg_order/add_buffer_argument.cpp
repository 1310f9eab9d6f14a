// Adds a __local, __constant or __global pointer to a kernel's arguments: drivers pass each kind
// differently.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  kernel void k(__constant int *buffer1, global int *p) {
//     p[get_global_id(0)] += buffer1[get_local_id(0)];
//     p[0] = 1;
//   }
#include "mutators/families/arg_order/argument_position.hpp"

namespace clstress::arg_order {
namespace {

// Every device takes eight __constant arguments, and may count the program's own __constant data
// among them.
bool takes_another_constant(const Node& kernel) {
  return std::ranges::count_if(parameters_of(kernel), [](const Node* parameter) {
           return parameter->type->points_to(Space::constant);
         }) < 4;
}

}  // namespace

bool add_buffer_argument(Mutation& m) {
  const std::optional<ArgumentPosition> position = pick_position(m);
  if (!position) return false;
  const Space space = m.random.pick({Space::local, Space::constant, Space::global});
  if (space == Space::constant && !takes_another_constant(position->kernel)) return false;
  Numeric type = argument_scalar(m);
  type.width = m.random.pick({1U, 1U, 3U, 4U});
  const std::string name = m.fresh("buffer");
  const std::string element = name + "[get_local_id(0)]";
  Arguments arguments{{fmt::format("{}{} *{}", space_prefix(space), type.name(), name)}, {}};
  if (space == Space::local) {
    arguments.uses.push_back(fmt::format("{} = {};", element, value_of(m, type, position->place)));
  }
  arguments.uses.push_back(use_of(m, *position, element, type));
  add_arguments(m, *position, arguments);
  return true;
}

}  // namespace clstress::arg_order
