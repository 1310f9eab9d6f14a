// Puts barriers under a run of uniform conditions, with else branches and early returns.
//
// before: kernel void k(global int *p, int n) { *p = 1; }
// after:  kernel void k(global int *p, int n) { if (n != 8) { barrier(CLK_GLOBAL_MEM_FENCE); *p =
//   1; } }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool branch_round_barriers(Mutation& m) {
  const Node* place = pick_convergent(m, is_nestable_in_kernel);
  if (place == nullptr) return false;
  std::vector<std::string> branches;
  for (int count = m.random.pick({1, 1, 2, 3, 6}); count > 0; --count) {
    const std::string condition = uniform_condition_at(m, *place);
    std::string body = beside_barrier(m, count == 1 ? m.text(*place) : live_statement(m, *place));
    if (m.random.chance(0.15)) body += "\nreturn;";
    std::string branch = fmt::format("if ({}) {{\n{}\n}}", condition, body);
    if (m.random.chance(0.3)) branch += fmt::format(" else {{\n{}\n}}", any_barrier(m));
    branches.push_back(branch);
  }
  m.replace_statement(*place, join(branches, "\n"));
  return true;
}

}  // namespace clstress::work_groups
