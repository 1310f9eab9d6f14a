// Passes a __global, __constant or __local pointer to a new helper whose parameter names no space.
//
// before: typedef struct { int a; } S;
//   kernel void k(global int *p, constant S *s) { p[0] = s->a; }
// after:  typedef struct { int a; } S;
//   int load1(S *from1) { return from1->a; }
//   kernel void k(global int *p, constant S *s) { p[0] = load1(s); }
#include "mutators/families/address_space/loads.hpp"

namespace clstress::address_space {

bool pass_to_unqualified_helper(Mutation& m) {
  const auto load = pick_load(m, [&](Space space) { return needs_qualifier(m, space); });
  if (!load) return false;
  const std::string from = m.fresh("from");
  move_to_helper(m, *load, pointer_into(Space::private_, load->object, from),
                 fmt::format("return {};", loaded_through(*load, from)), load->address);
  return true;
}

}  // namespace clstress::address_space
