// Reduces, scans, broadcasts or waits across a sub-group, in some sub-groups only.
//
// before: kernel void k(global int *p, int x) { *p = 1; }
// after:  #pragma OPENCL EXTENSION cl_khr_subgroups : enable
//   kernel void k(global int *p, int x) { p[get_global_id(0)] += sub_group_reduce_max(x); *p = 1; }
// options after: -cl-std=CL2.0
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool call_sub_group_function(Mutation& m) {
  const Node* place = pick_convergent(m, is_place_outside_blocks);
  if (place == nullptr || !m.require_version(200)) return false;
  if (!m.enable("cl_khr_subgroups") && !m.enable("__opencl_c_subgroups")) return false;
  const Numeric type = collective_type(m);
  const std::string value = value_of(m, type, *place);
  const std::string call = m.random.chance(0.3)
                               ? fmt::format("sub_group_broadcast({}, {})", value,
                                             m.one_of({"0", "get_sub_group_size() - 1"}))
                               : fmt::format("sub_group_{}({})", collective_operation(m), value);
  std::string code = keep_alive(m, call, type, *place);
  if (m.random.chance(0.4)) code += fmt::format("\nsub_group_barrier({});", fence_flags(m));
  if (m.random.chance(0.5)) {
    const std::string vote = m.one_of({"any", "all"});
    const std::string condition =
        m.random.chance(0.5) ? "get_sub_group_id() == 0"
                             : fmt::format("sub_group_{}({})", vote, condition_at(m, *place));
    code = fmt::format("if ({}) {{\n{}\n}}", condition, code);
  }
  m.insert_before(*place, code);
  return true;
}

}  // namespace clstress::work_groups
