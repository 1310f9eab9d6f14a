// An OpenCL application that knows nothing of clstress. Its arguments are steps, taken in order:
//   options TEXT | header NAME SOURCE      for the programs that follow
//   build SOURCE | compile SOURCE | link OPTIONS   make a program
//   thread SOURCE                          build in a new thread
//   binary | reload | launch               on the last program
//   offset                                 launch it with a global offset
//   abort
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { most = 64 };

static cl_device_id device;
static cl_context context;
static const char* options;

static void require(cl_int code) {
  if (code == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL error %d\n", code);
  exit(3);
}

// In two pieces, one with a length and one without.
static cl_program from_source(const char* source) {
  const size_t lengths[] = {strlen(source) / 2, 0};
  const char* pieces[] = {source, source + lengths[0]};
  return clCreateProgramWithSource(context, 2, pieces, lengths, NULL);
}

static void* build(void* source) {
  cl_program program = from_source(source);
  require(clBuildProgram(program, 0, NULL, options, NULL, NULL));
  return program;
}

static void get_binary(cl_program program, int reload) {
  size_t size = 0;
  require(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  unsigned char* bytes = malloc(size);
  require(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, (void*)&bytes, NULL));
  if (reload) {
    const unsigned char* binary = bytes;
    program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
    require(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
  }
  free(bytes);
}

static void launch(cl_program program, int with_offset) {
  cl_kernel kernel = NULL;
  require(clCreateKernelsInProgram(program, 1, &kernel, NULL));
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 1 << 16, NULL, NULL);
  require(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void*)&buffer));
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  const size_t items = 4;
  require(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL));
  const size_t offset = 16;
  for (int i = 0; with_offset && i < 2; ++i) {
    require(clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &items, NULL, 0, NULL, NULL));
  }
  require(clFinish(queue));
}

int main(int argc, char** argv) {
  cl_platform_id platform = NULL;
  require(clGetPlatformIDs(1, &platform, NULL));
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);

  cl_program program = NULL, objects[most], headers[most];
  const char* names[most];
  pthread_t threads[most];
  cl_uint object_count = 0, header_count = 0, thread_count = 0;
  for (int i = 1; i < argc; ++i) {
    const char* step = argv[i];
    if (strcmp(step, "options") == 0) options = argv[++i];
    if (strcmp(step, "build") == 0) program = build(argv[++i]);
    if (strcmp(step, "thread") == 0)
      pthread_create(&threads[thread_count++], NULL, build, argv[++i]);
    if (strcmp(step, "binary") == 0) get_binary(program, 0);
    if (strcmp(step, "reload") == 0) get_binary(program, 1);
    if (strcmp(step, "launch") == 0) launch(program, 0);
    if (strcmp(step, "offset") == 0) launch(program, 1);
    if (strcmp(step, "abort") == 0) abort();
    if (strcmp(step, "header") == 0) {
      names[header_count] = argv[++i];
      headers[header_count++] = from_source(argv[++i]);
    }
    if (strcmp(step, "compile") == 0) {
      objects[object_count] = from_source(argv[++i]);
      require(clCompileProgram(objects[object_count++], 1, &device, options, header_count,
                               header_count ? headers : NULL, header_count ? names : NULL, NULL,
                               NULL));
    }
    if (strcmp(step, "link") == 0) {
      cl_int code = CL_SUCCESS;
      program =
          clLinkProgram(context, 1, &device, argv[++i], object_count, objects, NULL, NULL, &code);
      require(code);
    }
  }
  while (thread_count > 0) pthread_join(threads[--thread_count], NULL);
  puts("the application finished");
  return 0;
}
