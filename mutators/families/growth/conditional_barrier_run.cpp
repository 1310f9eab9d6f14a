// Adds a run of barriers, each under a condition of its own, on which a group's work-items agree.
//
// before: kernel void k(global uint *p, uint n) { p[0] = 1; }
// after:  kernel void k(global uint *p, uint n) {
//     uint bits1 = n;
//     if (bits1 & 8u) {
//       p[get_global_id(0)] += bits1;
//       barrier(CLK_LOCAL_MEM_FENCE);
//     }
//     if (bits1 & 4u) {
//       p[get_global_id(0)] += bits1;
//       barrier(CLK_LOCAL_MEM_FENCE);
//     }
//     if (bits1 & 2u) {
//       p[get_global_id(0)] += bits1;
//       barrier(CLK_LOCAL_MEM_FENCE);
//     }
//     if (bits1 & 1u) {
//       p[get_global_id(0)] += bits1;
//       barrier(CLK_LOCAL_MEM_FENCE);
//     }
//     p[0] = 1;
//   }
#include "mutators/families/growth/chain.hpp"

namespace clstress::growth {

bool conditional_barrier_run(Mutation& m) {
  // Every work-item reaches a statement of the kernel's outermost block, unless it has jumped.
  const Node* kernel = m.pick(is_entry_kernel);
  if (kernel == nullptr) return false;
  std::vector<const Node*> places;
  for (const Node* statement : body_of(*kernel)->children) {
    if (is_place(*statement) && statement->kind != Kind::label) places.push_back(statement);
    if (has_jumps(*statement)) break;
  }
  if (places.empty()) return false;
  const Node& place = *m.random.pick(places);

  const std::string bits = m.fresh("bits");
  const std::string fence = m.one_of({"CLK_GLOBAL_MEM_FENCE", "CLK_LOCAL_MEM_FENCE"});
  std::string run = fmt::format("uint {} = {};", bits, uniform_value_of(m, uint_type, place));
  const std::string work = keep_alive(m, bits, uint_type, place);
  for (int bit = growth_factor(m, 32); bit-- > 0;) {
    run += fmt::format("\nif ({} & {}u) {{ {} barrier({}); }}", bits, 1U << bit, work, fence);
  }
  m.insert_before(place, run);
  return true;
}

}  // namespace clstress::growth
