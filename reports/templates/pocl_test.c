/* {{comment}} */

#include "pocl_opencl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
{{#reads_output}}
#include <unistd.h>
{{/reads_output}}

#define errx(code, ...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(code))
#define err errx
#define STEP(call) call; if (status) errx(EXIT_FAILURE, "FAIL: %s returned %d", #call, status)

static {{source}}

static cl_device_id device;
static cl_context context;
static cl_int status;
{{#helpers}}
static cl_kernel kernel;
{{helpers}}
{{/helpers}}

static int run_test(void) {
{{build}}
{{#makes_kernels}}
  cl_kernel kernels[{{most_kernels}}];
  STEP(status = clCreateKernelsInProgram(program, {{most_kernels}}, kernels, NULL));
{{/makes_kernels}}
{{#launches}}
{{launches}}
{{/launches}}
{{#releases_program}}
  STEP(status = clReleaseProgram(program));
{{/releases_program}}
{{#must_refuse}}
  errx(EXIT_FAILURE, "FAIL: the invalid kernel was accepted");
{{/must_refuse}}
  return 0;
}

int main(void) {
  cl_command_queue default_queue;
  cl_platform_id platform;
  CHECK_CL_ERROR(poclu_get_any_device2(&context, &device, &default_queue, &platform));
  if (run_test() != 0) return EXIT_FAILURE;
  CHECK_CL_ERROR(clReleaseCommandQueue(default_queue));
  CHECK_CL_ERROR(clReleaseContext(context));
  fprintf({{#reads_output}}stderr{{/reads_output}}{{^reads_output}}stdout{{/reads_output}}, "OK\n");
  return EXIT_SUCCESS;
}
