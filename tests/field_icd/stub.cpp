// Every launch succeeds and runs nothing, as behind a stub kernel driver.
#include "tests/field_icd/field_icd.hpp"

namespace field_icd {

void execute_nothing(cl_icd_dispatch& table) {
  table.clEnqueueNDRangeKernel = [](cl_command_queue queue, auto, auto, auto, auto, auto,
                                    cl_uint waits, const cl_event* awaited, cl_event* event) {
    return real.clEnqueueMarkerWithWaitList(queue, waits, awaited, event);
  };
}

}  // namespace field_icd
