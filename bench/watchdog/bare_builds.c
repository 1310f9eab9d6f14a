// bare_builds FILE...: builds each on the first device, in one process with nothing watching.
// Prints how many were built.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

int main(int argc, char** argv) {
  static char source[1 << 20];
  cl_platform_id platform;
  cl_device_id device;
  if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) {
    return 1;
  }
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  int built = 0;
  for (int i = 1; i < argc; ++i) {
    FILE* file = fopen(argv[i], "rb");
    if (file == NULL) return 1;
    const size_t length = fread(source, 1, sizeof source, file);
    fclose(file);
    const char* text = source;
    cl_program program = clCreateProgramWithSource(context, 1, &text, &length, NULL);
    built += clBuildProgram(program, 1, &device, "", NULL, NULL) == CL_SUCCESS;
    clReleaseProgram(program);
  }
  printf("%d\n", built);
  return 0;
}
