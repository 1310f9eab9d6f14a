// Reduces, scans, broadcasts or votes across the work-group.
//
// before: kernel void k(global int *p, int x) { *p = 1; }
// after:  kernel void k(global int *p, int x) { p[get_global_id(0)] += work_group_reduce_min(x); *p
//   = 1; }
// options after: -cl-std=CL2.0
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool call_work_group_function(Mutation& m) {
  const Node* place = pick_convergent(m, is_place_outside_blocks);
  if (place == nullptr || !m.enable("__opencl_c_work_group_collective_functions")) return false;
  if (m.random.chance(0.25)) {
    const std::string vote = m.one_of({"any", "all"});
    const std::string condition = condition_at(m, *place);
    const std::string body = beside_barrier(m, live_statement(m, *place));
    m.insert_before(*place,
                    fmt::format("if (work_group_{}({})) {{\n{}\n}}", vote, condition, body));
    return true;
  }
  const Numeric type = collective_type(m);
  std::string value = value_of(m, type, *place);
  for (int count = m.random.between(1, 2); count > 0; --count) {
    value = m.random.chance(0.3)
                ? fmt::format("work_group_broadcast({}, {})", value,
                              m.one_of({"0", "get_local_size(0) - 1", "0, 0", "0, 0, 0"}))
                : fmt::format("work_group_{}({})", collective_operation(m), value);
  }
  m.insert_before(*place, keep_alive(m, value, type, *place));
  return true;
}

}  // namespace clstress::work_groups
