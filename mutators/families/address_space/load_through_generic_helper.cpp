// Loads through a helper that takes a generic pointer, and may first ask which space it is in.
//
// before: kernel void k(global int *p) { p[0] = p[1]; }
// after:  int load1(int *from1) { return *from1; }
//   kernel void k(global int *p) { p[0] = load1(&p[1]); }
// options after: -cl-std=CL2.0
#include "mutators/families/address_space/loads.hpp"

namespace clstress::address_space {

bool load_through_generic_helper(Mutation& m) {
  const auto load = pick_load(m, [](Space space) { return space != Space::constant; });
  if (!load || !m.enable("__opencl_c_generic_address_space")) return false;
  const std::string from = m.fresh("from");
  std::string body;
  for (const std::string query : {"to_global", "to_local", "to_private"}) {
    if (!m.random.chance(0.3)) continue;
    const std::string named = fmt::format("{}({})", query, from);
    body += fmt::format("if ({}) return {}; ", named, loaded_through(*load, named));
  }
  body += fmt::format("return {};", loaded_through(*load, from));
  move_to_helper(m, *load, pointer_into(Space::generic, load->object, from), body, load->address);
  return true;
}

}  // namespace clstress::address_space
