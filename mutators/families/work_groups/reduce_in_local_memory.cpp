// Combines a value across the work-group in a tree, with a barrier at each level.
//
// before: kernel void k(global int *p, local int *q, int x) { *p = 1; }
// after:  kernel void k(global int *p, local int *q, int x) { uint item1 = get_local_id(0); if
//   (item1 < 16) q[item1] = x; for (uint stride1 = 8; stride1 > 0; stride1 /= 2) {
//   barrier(CLK_LOCAL_MEM_FENCE); if (item1 < stride1) q[item1] += q[item1 + stride1]; }
//   barrier(CLK_LOCAL_MEM_FENCE); p[get_global_id(0)] += q[0]; *p = 1; }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool reduce_in_local_memory(Mutation& m) {
  const Node* place = pick_convergent(m, is_place_outside_blocks);
  if (place == nullptr) return false;
  const Numeric type = any_numeric(m);
  const auto tile = storage_in(m, {Space::local}, type, *place);
  if (!tile) return false;
  const std::string id = m.fresh("item");
  const std::string stride = m.fresh("stride");
  std::string code = fmt::format("uint {0} = get_local_id(0);\nif ({0} < {1}) {2}[{0}] = {3};\n",
                                 id, Storage::length, tile->pointer, value_of(m, type, *place));
  const std::string top = m.one_of({"8", "get_local_size(0) < 16 ? 1 : 8"});
  const std::string operation = m.one_of({"+", "-", "*"});
  code += fmt::format(
      "for (uint {0} = {1}; {0} > 0; {0} /= 2) {{\nbarrier(CLK_LOCAL_MEM_FENCE);\n"
      "if ({2} < {0}) {3}[{2}] {4}= {3}[{2} + {0}];\n}}\nbarrier(CLK_LOCAL_MEM_FENCE);\n",
      stride, top, id, tile->pointer, operation);
  m.insert_before(*place, code + keep_alive(m, tile->pointer + "[0]", type, *place));
  return true;
}

}  // namespace clstress::work_groups
