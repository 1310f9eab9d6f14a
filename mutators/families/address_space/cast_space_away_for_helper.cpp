// Passes a pointer to a helper whose parameter names no space, by way of an integer: programmers
// add this cast to silence the error.
//
// before: kernel void k(global int *p) { p[0] = p[1]; }
// after:  int load1(int *from1) { return *from1; }
//   kernel void k(global int *p) { p[0] = load1((int *)(size_t)&p[1]); }
#include "mutators/families/address_space/loads.hpp"

namespace clstress::address_space {

bool cast_space_away_for_helper(Mutation& m) {
  const std::optional<Load> load = pick_load(m, is_named);
  if (!load) return false;
  const std::string from = m.fresh("from");
  const std::string argument =
      fmt::format("({})({}){}", pointer_into(Space::private_, load->object),
                  m.one_of({"size_t", "intptr_t"}), load->address);
  move_to_helper(m, *load, pointer_into(Space::private_, load->object, from),
                 fmt::format("return {};", loaded_through(*load, from)), argument);
  return true;
}

}  // namespace clstress::address_space
