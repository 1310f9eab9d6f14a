{{#shares}}
static cl_device_id device;
static cl_context context;
static cl_int status;
{{#helpers}}
static cl_kernel kernel;
{{helpers}}
{{/helpers}}

{{/shares}}
{{#memory_kib}}
static void *limit_memory(void *unused) {
  for (struct rusage use = {0}; use.ru_maxrss < {{memory_kib}}; usleep(50000)) getrusage(RUSAGE_SELF, &use);
  warnx("the process has taken more than {{memory_text}} of memory");
  abort();
  return unused;
}

{{/memory_kib}}
{{#other_builders}}
static void *build(void *unused) {
  cl_int status = CL_SUCCESS;
  (void)unused;
{{build}}
  return program;
}

{{/other_builders}}
{{#warms_up}}
/* The failure needs other builds before it, in the same process. Some may be refused. */
static void build_earlier(const char *text, size_t size, const char *options) {
  STEP(cl_program earlier = clCreateProgramWithSource(context, 1, &text, &size, &status));
{{#earlier_binaries}}
  if (clBuildProgram(earlier, 1, &device, options, NULL, NULL) == CL_SUCCESS) {
    STEP(status = clGetProgramInfo(earlier, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    void *binary = malloc(size);
    STEP(status = clGetProgramInfo(earlier, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    free(binary);
  }
{{/earlier_binaries}}
{{^earlier_binaries}}
  clBuildProgram(earlier, 1, &device, options, NULL, NULL);
{{/earlier_binaries}}
  STEP(status = clReleaseProgram(earlier));
}

{{/warms_up}}
int main(int argc, char **argv) {
{{settings}}  cl_platform_id platforms[65] = {NULL};
  cl_device_id devices[64]{{^shares}}, device = NULL{{/shares}};
  char platform[256], name[256];
  {{^shares}}cl_int {{/shares}}status = clGetPlatformIDs(64, platforms, NULL);
  for (cl_uint p = 0, n; platforms[p]; p++) {
    if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 64, devices, &n) != CL_SUCCESS) continue;
    clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL);
    while (n-- > 0 && !clGetDeviceInfo(devices[n], CL_DEVICE_NAME, sizeof name, name, NULL))
      if (argc > 1 ? strstr(platform, argv[1]) || strstr(name, argv[1])
                   : !device || strcmp({{failed_device}}) == 0)
        device = devices[n];
  }
  if (clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL)) errx(2, "no such device");
  warnx("device: %s", name);
  STEP({{^shares}}cl_context {{/shares}}context = clCreateContext(NULL, 1, &device, NULL, NULL, &status));
{{#memory_kib}}
  if (pthread_create(&(pthread_t){0}, NULL, limit_memory, NULL) != 0) errx(2, "no thread starts");
{{/memory_kib}}
{{#prelude}}
  build_earlier(
    {{text}},
    {{size}}, {{options}});
{{/prelude}}
{{#other_builders}}
  pthread_t threads[{{other_builders}}];
  for (int i = 0; i < {{other_builders}}; i++)
    if (pthread_create(&threads[i], NULL, build, NULL) != 0) errx(2, "no thread starts");
  cl_program program = build(NULL);
  for (int i = 0; i < {{other_builders}}; i++) pthread_join(threads[i], NULL);
{{/other_builders}}
{{^other_builders}}
{{build}}
{{/other_builders}}
{{#makes_kernels}}
  cl_kernel kernels[{{most_kernels}}] = {NULL};
  STEP(status = clCreateKernelsInProgram(program, {{most_kernels}}, kernels, NULL));
{{/makes_kernels}}
{{#named_kernels}}
  for (int i = 0; i < {{named_kernels}}; i++) {
    STEP(status = clGetKernelInfo(kernels[i], CL_KERNEL_FUNCTION_NAME, 0, NULL, &(size_t){0}));
  }
{{/named_kernels}}
{{#launches}}
{{launches}}
{{/launches}}
{{#releases_program}}
  STEP(status = clReleaseProgram(program));
  STEP(status = clReleaseContext(context));
{{/releases_program}}
{{#most_seconds}}
  if (clock() > {{most_seconds}} * CLOCKS_PER_SEC) errx(1, "it took more than {{most_seconds}} s of CPU time");
{{/most_seconds}}
{{#must_refuse}}
  errx(1, "the invalid kernel was accepted");
{{/must_refuse}}
}
