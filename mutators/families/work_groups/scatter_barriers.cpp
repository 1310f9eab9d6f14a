// Puts barriers into the program's own loops, branches and helpers.
//
// before: kernel void k(global int *p, int n) { while (n--) { *p += 1; } }
// after:  kernel void k(global int *p, int n) {
//   while (n--) { barrier(CLK_LOCAL_MEM_FENCE); *p += 1; } }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool scatter_barriers(Mutation& m) {
  std::set<const Node*> chosen;
  for (int count = m.random.between(1, 4); count > 0; --count) {
    const Node* place = pick_convergent(m, [](const Node& node) {
      return is_place_outside_blocks(node) && node.parent->kind == Kind::block;
    });
    if (place != nullptr && chosen.insert(place).second) m.insert_before(*place, any_barrier(m));
  }
  return !chosen.empty();
}

}  // namespace clstress::work_groups
