// Asks for the work-group or sub-group sizes that a block would have as a kernel.
//
// before: kernel void k(global uint *p, uint x) { x++; }
// after:  kernel void k(global uint *p, uint x) { uint captured1 = x; p[get_global_id(0)] +=
//   get_kernel_work_group_size(^(void) { p[get_global_id(0)] = captured1; }); x++; }
// options after: -cl-std=CL2.0
#include "mutators/families/opencl_2/features.hpp"

namespace clstress::opencl_2 {

bool query_block_kernel(Mutation& m) {
  const Node* place = m.pick(is_place_outside_blocks);
  if (place == nullptr || !enable_enqueue(m)) return false;
  const auto child = child_kernel(m, m.random.pick({0, 0, 1}), *place);
  if (!child) return false;
  std::string query;
  if (m.random.chance(0.3) && m.enable("cl_khr_subgroups")) {
    const std::string size = m.one_of({"sub_group_count", "max_sub_group_size"});
    query = fmt::format("get_kernel_{}_for_ndrange({}, {})", size, any_ndrange(m, *place),
                        child->block);
  } else {
    query = fmt::format("get_kernel_{}({})",
                        m.one_of({"work_group_size", "preferred_work_group_size_multiple"}),
                        child->block);
  }
  m.insert_before(*place, child->setup + keep_alive(m, query, uint_type, *place));
  return true;
}

}  // namespace clstress::opencl_2
