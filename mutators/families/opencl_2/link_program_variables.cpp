// Follows __global variables whose initialisers point at each other.
//
// before: kernel void k(global int *p, int x) { x++; }
// after:  struct link1 { int payload; struct link1 *next; }; __global struct link1 ring1[1] =
//   {{0x7ffffffe, &ring1[0]}}; struct link1 *__global cursor1 = ring1;
//   kernel void k(global int *p, int x) { cursor1 = cursor1->next; p[get_global_id(0)] +=
//   cursor1->payload; x++; }
// options after: -cl-std=CL2.0
#include "mutators/families/opencl_2/features.hpp"

namespace clstress::opencl_2 {

bool link_program_variables(Mutation& m) {
  const Node* place = m.pick(is_place_outside_blocks);
  if (place == nullptr || !enable_globals(m)) return false;
  const Numeric type = any_numeric(m);
  const std::string record = "struct " + m.fresh("link");
  const std::string ring = m.fresh("ring");
  const std::string cursor = m.fresh("cursor");
  const bool is_generic = m.random.chance(0.4) && enable_generic(m);
  const std::string pointer = fmt::format("{}{} *", is_generic ? "" : "__global ", record);
  const int length = m.random.between(1, 3);
  std::vector<std::string> links;
  for (int index = 0; index < length; ++index) {
    const std::string payload = constant_of(m, type);
    links.push_back(fmt::format("{{{}, &{}[{}]}}", payload, ring, m.random.below(length)));
  }
  m.declare_above(
      *place, fmt::format("{0} {{ {1} payload; {2}next; }};\n"
                          "__global {0} {3}[{4}] = {{{5}}};\n{2}__global {6} = {3};",
                          record, type.name(), pointer, ring, length, join(links, ", "), cursor));
  m.insert_before(*place, fmt::format("{0} = {0}->next;\n{1}", cursor,
                                      keep_alive(m, cursor + "->payload", type, *place)));
  return true;
}

}  // namespace clstress::opencl_2
