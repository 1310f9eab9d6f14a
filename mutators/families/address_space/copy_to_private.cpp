// Loads through a helper whose parameter names no space, the valid way: from a private copy.
//
// before: typedef struct { int a; } S;
//   kernel void k(global int *p, global S *s) { p[0] = s->a; }
// after:  typedef struct { int a; } S;
//   int read1(S *from1) { return from1->a; }
//   int load1(__global S *from1) { S copy1 = *from1; return read1(&copy1); }
//   kernel void k(global int *p, global S *s) { p[0] = load1(s); }
#include "mutators/families/address_space/loads.hpp"

namespace clstress::address_space {

bool copy_to_private(Mutation& m) {
  const std::optional<Load> load = pick_load(m, is_named);
  if (!load) return false;
  const std::string reader = m.fresh("read");
  const std::string from = m.fresh("from");
  const std::string copy = m.fresh("copy");
  const Type copied = unqualified(load->object);
  m.declare_above(
      load->value,
      fmt::format("{}({}) {{ return {}; }}", declare(unqualified(*load->value.type), reader),
                  declare(pointer_to(copied), from), loaded_through(*load, from)));
  move_to_helper(
      m, *load, declare(pointer_to(load->object), from),
      fmt::format("{} = *{}; return {}(&{});", declare(copied, copy), from, reader, copy),
      load->address);
  return true;
}

}  // namespace clstress::address_space
