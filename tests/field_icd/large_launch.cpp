// Above a million work-items, six launches in ten leave their queue invalid.
#include <random>
#include <set>

#include "tests/field_icd/field_icd.hpp"

namespace field_icd {
namespace {

std::set<cl_command_queue>& lost_queues() {
  static std::set<cl_command_queue> queues;
  return queues;
}

cl_int enqueue_unsteadily(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                          const size_t* offset, const size_t* global, const size_t* local,
                          cl_uint waits, const cl_event* awaited, cl_event* event) {
  constexpr std::size_t most_safe_items = 1'000'000;
  std::size_t items = 1;
  for (cl_uint i = 0; i < dimensions; ++i) items *= global[i];
  if (items > most_safe_items && std::random_device()() % 10 < 6) lost_queues().insert(queue);
  return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                     awaited, event);
}

cl_int finish_unless_lost(cl_command_queue queue) {
  const cl_int code = real.clFinish(queue);
  return lost_queues().erase(queue) != 0 ? CL_INVALID_COMMAND_QUEUE : code;
}

}  // namespace

void lose_queue_at_large_sizes(cl_icd_dispatch& table) {
  table.clEnqueueNDRangeKernel = enqueue_unsteadily;
  table.clFinish = finish_unless_lost;
}

}  // namespace field_icd
