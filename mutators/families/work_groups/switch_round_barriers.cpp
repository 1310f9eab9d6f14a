// Puts barriers in the cases of a uniform switch, some of which fall through.
//
// before: kernel void k(global int *p, int n) { *p = 1; }
// after:  kernel void k(global int *p, int n) { switch (n) { case 0: barrier(CLK_LOCAL_MEM_FENCE);
//   *p = 1; default: barrier(CLK_LOCAL_MEM_FENCE); } }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool switch_round_barriers(Mutation& m) {
  const Node* place = pick_convergent(m, is_nestable);
  if (place == nullptr) return false;
  const int count = m.random.between(2, 5);
  const int home = m.random.between(0, count - 1);
  std::string code = fmt::format("switch ({}) {{\n", uniform_value_of(m, int_type, *place));
  for (int index = 0; index < count; ++index) {
    const bool is_default = index == count - 1 && m.random.chance(0.5);
    code += is_default ? "default:\n" : fmt::format("case {}:\n", index);
    if (index == home) {
      code += beside_barrier(m, m.text(*place));
    } else {
      code += m.random.chance(0.6) ? any_barrier(m) : "{\n" + live_statement(m, *place) + "\n}";
    }
    code += m.random.chance(0.5) ? "\nbreak;\n" : "\n";
  }
  m.replace_statement(*place, code + "}");
  return true;
}

}  // namespace clstress::work_groups
