// Enqueues a block that captures a value, and may take local memory.
//
// before: kernel void k(global int *p, uint x) { x++; }
// after:  kernel void k(global int *p, uint x) { uint captured1 = x;
//   enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D((x % 64u) + 1, 1),
//   ^(void) { ((__global uint *)p)[get_global_id(0)] = captured1; }); x++; }
// options after: -cl-std=CL2.0
#include "mutators/families/opencl_2/features.hpp"

namespace clstress::opencl_2 {

bool enqueue_block(Mutation& m) {
  const Node* place = m.pick(is_place_outside_blocks);
  if (place == nullptr || !enable_enqueue(m)) return false;
  const auto child = child_kernel(m, m.random.pick({0, 0, 1, 2}), *place);
  if (!child) return false;
  const std::string call = fmt::format("enqueue_kernel({}, {}{})", launch_arguments(m, *place),
                                       child->block, child->local_sizes);
  const std::string use = m.random.chance(0.3) ? keep_alive(m, call, int_type, *place) : call + ";";
  m.insert_before(*place, child->setup + use);
  return true;
}

}  // namespace clstress::opencl_2
