// A client of CLBlast. Every kernel that it runs is CLBlast's own. With a number, it then calls its
// shortest routine that many times more, and prints the CPU time that this took.
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { side = 24, count = side * side };

static void require(int status) {
  if (status != 0) exit(1);
}

static cl_mem new_matrix(cl_context context, int step) {
  float values[count];
  for (int i = 0; i < count; ++i) values[i] = (float)(i * step % 101 - 50) / 7;
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
}

int main(int argc, char** argv) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  require(clGetPlatformIDs(1, &platform, NULL));
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem a = new_matrix(context, 7), b = new_matrix(context, 13), c = new_matrix(context, 29);

  const CLBlastLayout rows = CLBlastLayoutRowMajor;
  const CLBlastTranspose plain = CLBlastTransposeNo;
  require(CLBlastSaxpy(count, 1.5F, a, 0, 1, b, 0, 1, &queue, NULL));
  require(CLBlastSdot(count, c, 0, a, 0, 1, b, 0, 1, &queue, NULL));
  require(CLBlastSnrm2(count, c, 1, a, 0, 1, &queue, NULL));
  require(CLBlastSasum(count, c, 2, a, 0, 1, &queue, NULL));
  require(
      CLBlastSgemv(rows, plain, side, side, 1, a, 0, side, b, 0, 1, 0.5F, c, 0, 1, &queue, NULL));
  require(CLBlastSgemm(rows, plain, plain, side, side, side, 1, a, 0, side, b, 0, side, 0.5F, c, 0,
                       side, &queue, NULL));
  require(clFinish(queue));
  if (argc < 2) return 0;

  clock_t start = 0;
  for (long i = -100; i < strtol(argv[1], NULL, 10); ++i) {
    if (i == 0) start = clock();
    require(CLBlastSaxpy(count, 0, a, 0, 1, b, 0, 1, &queue, NULL));
    if (i % 50 == 0) require(clFinish(queue));
  }
  require(clFinish(queue));
  printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
  return 0;
}
