// Fixes a kernel's work-group size, often at one that is odd or has three dimensions.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  __attribute__((reqd_work_group_size(4, 2, 2))) kernel void k(global int *p) { *p = 1; }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool require_group_size(Mutation& m) {
  const Node* kernel = m.pick(
      [&](const Node& node) { return is_entry_kernel(node) && declarations_of(node).size() == 1; });
  if (kernel == nullptr || contains(m.program.source, "reqd_work_group_size")) {
    return false;
  }
  const int width = m.random.pick({1, 2, 3, 4, 5, 7, 8, 13, 16, 31, 32, 33, 64});
  const int height = width > 16 ? 1 : m.random.pick({1, 1, 2, 3, 4});
  const int depth = width > 8 ? 1 : m.random.pick({1, 1, 2, 3});
  m.insert(kernel->range.begin,
           fmt::format("__attribute__((reqd_work_group_size({}, {}, {}))) ", width, height, depth));
  return true;
}

}  // namespace clstress::work_groups
