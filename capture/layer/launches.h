// Reports the first launches of each kernel, with their data before and after.
#pragma once

#include "capture/layer/driver.h"

// These take the place of the driver's calls.
cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const size_t* offset, const size_t* global, const size_t* local,
                      cl_uint wait_count, const cl_event* waits, cl_event* event);
cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                    const cl_event* waits, cl_event* event);
cl_event create_user_event(cl_context context, cl_int* code);
cl_int set_user_event(cl_event event, cl_int status);
cl_int set_event_callback(cl_event event, cl_int status, void (*notify)(cl_event, cl_int, void*),
                          void* data);
