// Keeps a private array, or a pointer into it, alive across a barrier.
//
// before: kernel void k(global int *p, uint n) { *p = 1; }
// after:  kernel void k(global int *p, uint n) { uint held1[1] = {n};
//   barrier(CLK_GLOBAL_MEM_FENCE); *p = 1; held1[0u] += n; p[get_global_id(0)] += ((int)held1[0]);
//   }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool hold_across_barrier(Mutation& m) {
  const Node* place = pick_convergent(m, is_nestable);
  if (place == nullptr) return false;
  const Numeric type = any_numeric(m);
  const unsigned length = m.random.pick({1U, 3U, 7U, 33U});
  const std::string array = m.fresh("held");
  const std::string first = value_of(m, type, *place);
  std::string code = fmt::format("{} {}[{}] = {{{}}};\n", type.name(), array, length, first);
  std::string cell = fmt::format("{}[{}]", array, index_below(m, length, *place));
  if (m.random.chance(0.5)) {
    const std::string pointer = m.fresh("cursor");
    code += fmt::format("{} *{} = &{};\n", type.name(), pointer, cell);
    cell = "*" + pointer;
  }
  code += beside_barrier(m, m.text(*place));
  code += fmt::format("\n{} += {};\n", cell, value_of(m, type, *place));
  m.replace_statement(*place, code + keep_alive(m, array + "[0]", type, *place));
  return true;
}

}  // namespace clstress::work_groups
