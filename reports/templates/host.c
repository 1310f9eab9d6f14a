static cl_device_id device;
static cl_context context;

static void enter(const char *stage) { fprintf(stderr, "stage %s\n", stage); }

static void check(cl_int status, const char *call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s returned %d\n", call, status);
  exit(1);
}
{{#memory_kib}}

/* Ends the process before it takes all of the machine's memory. */
static void *watch_memory(void *unused) {
  struct rusage usage;
  while (getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss < {{memory_kib}})
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
  fputs("the process has taken more than {{memory_text}} of memory\n", stderr);
  abort();
  return unused;
}
{{/memory_kib}}

/* Takes the device that failed; or else one of its platform, one of its name, or the first. */
static void choose_device(const char *wanted) {
  const char *failed_platform = {{platform}};
  const char *failed_device = {{device}};
  char choice[1024] = "";
  int best = -1;
  cl_platform_id platforms[32];
  cl_uint platform_count = 0;
  if (clGetPlatformIDs(32, platforms, &platform_count) != CL_SUCCESS) platform_count = 0;
  for (cl_uint p = 0; p < platform_count && p < 32; p++) {
    cl_device_id devices[32];
    cl_uint count = 0;
    char platform[256] = "", name[256] = "", version[256] = "";
    if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 32, devices, &count) != CL_SUCCESS) continue;
    check(clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, 256, platform, NULL), "clGetPlatformInfo");
    for (cl_uint d = 0; d < count && d < 32; d++) {
      check(clGetDeviceInfo(devices[d], CL_DEVICE_NAME, 256, name, NULL), "clGetDeviceInfo");
      check(clGetDeviceInfo(devices[d], CL_DEVICE_VERSION, 256, version, NULL), "clGetDeviceInfo");
      if (wanted && !strstr(platform, wanted) && !strstr(name, wanted)) continue;
      const int likeness = 2 * !strcmp(platform, failed_platform) + !strcmp(name, failed_device);
      if (likeness <= best) continue;
      best = likeness;
      device = devices[d];
      snprintf(choice, sizeof choice, "%s / %s (%s)", platform, name, version);
    }
  }
  if (device) fprintf(stderr, "device: %s\n", choice);
  else fprintf(stderr, "found no OpenCL device%s\n", wanted ? " of that name" : "");
  if (best < 3) fprintf(stderr, "note: the failure was seen on %s / %s\n", failed_platform, failed_device);
  if (!device) exit(2);
}

/* Prints the build log, then checks the call that wrote it. */
static void check_build(cl_program program, cl_int status, const char *call) {
  size_t size = 0;
  if (program && clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) == CL_SUCCESS) {
    char *log = allocate(size);
    if (clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL) == CL_SUCCESS && *log)
      fprintf(stderr, "build log:\n%s\n", log);
    free(log);
  }
  check(status, call);
}
{{#gets_binary}}

static unsigned char *binary_of(cl_program program, size_t *size) {
  enter("binary");
  check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL), "clGetProgramInfo");
  unsigned char *binary = allocate(*size);
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL), "clGetProgramInfo");
  return binary;
}
{{/gets_binary}}

static cl_program build(void) {
  const char *options = {{options}};
  cl_int status;
{{#route_spirv}}
  FILE *file = fopen("repro.spv", "rb");
  if (!file || fseek(file, 0, SEEK_END) != 0) give_up("repro.spv (the first comment says how to make it)");
  const size_t size = (size_t)ftell(file);
  void *module = allocate(size);
  rewind(file);
  if (fread(module, 1, size, file) != size || fclose(file) != 0) give_up("repro.spv");

  /* Before OpenCL 2.1, SPIR-V is taken only through cl_khr_il_program. */
  char version[256] = "";
  cl_platform_id platform;
  check(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL), "clGetDeviceInfo");
  check(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL), "clGetDeviceInfo");
  cl_program (*create)(cl_context, const void *, size_t, cl_int *) = clCreateProgramWithIL;
  if (strcmp(version, "OpenCL 2.1") < 0)
    *(void **)&create = clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR");
  if (!create) give_up("clCreateProgramWithILKHR");

  enter("build");
  cl_program program = create(context, module, size, &status);
  check(status, "clCreateProgramWithIL");
  free(module);
{{/route_spirv}}
{{^route_spirv}}
  const char *source = kernel_source;
  size_t size = sizeof kernel_source - 1;

  enter("{{#route_link}}compile{{/route_link}}{{^route_link}}build{{/route_link}}");
  cl_program program = clCreateProgramWithSource(context, 1, &source, &size, &status);
  check(status, "clCreateProgramWithSource");
{{/route_spirv}}
{{#route_link}}
  status = clCompileProgram(program, 1, &device, options, 0, NULL, NULL, NULL, NULL);
  check_build(program, status, "clCompileProgram");

  enter("link");
  cl_program compiled = program;
  program = clLinkProgram(context, 1, &device, "", 1, &compiled, NULL, NULL, &status);
  check_build(program, status, "clLinkProgram");
  check(clReleaseProgram(compiled), "clReleaseProgram");
{{/route_link}}
{{^route_link}}
  status = clBuildProgram(program, 1, &device, options, NULL, NULL);
  check_build(program, status, "clBuildProgram");
{{/route_link}}
{{#route_binary}}

  unsigned char *binary = binary_of(program, &size);
  check(clReleaseProgram(program), "clReleaseProgram");
  enter("rebuild");
  program = clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&binary, NULL, &status);
  check(status, "clCreateProgramWithBinary");
  status = clBuildProgram(program, 1, &device, options, NULL, NULL);
  check_build(program, status, "clBuildProgram");
  free(binary);
{{/route_binary}}
  return program;
}

{{#other_builders}}
static void *build_too(void *unused) {
  check(clReleaseProgram(build()), "clReleaseProgram");
  return unused;
}

{{/other_builders}}
{{#warms_up}}
static void build_earlier(const char *source, size_t size, const char *options) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, &size, &status);
  check(status, "clCreateProgramWithSource");
{{#asks_binary}}
  if (clBuildProgram(program, 1, &device, options, NULL, NULL) == CL_SUCCESS) free(binary_of(program, &size));
{{/asks_binary}}
{{^asks_binary}}
  clBuildProgram(program, 1, &device, options, NULL, NULL);
{{/asks_binary}}
  check(clReleaseProgram(program), "clReleaseProgram");
}

/* The failure needs these builds before it, in the same process. Some may be refused. */
static void warm_up(void) {
  enter("earlier builds");
{{#prelude}}
  build_earlier(
    {{source}},
    {{bytes}}, {{options}});
{{/prelude}}
}

{{/warms_up}}
{{#launch}}
{{launch}}
{{/launch}}
int main(int argc, char **argv) {
  set_environment();
{{#restarts}}
  /* The dynamic linker reads its variables only when a program starts. */
  if (!getenv("REPRO_RESTARTED")) {
    setenv("REPRO_RESTARTED", "1", 1);
    execvp(argv[0], argv);
    give_up(argv[0]);
  }
{{/restarts}}
{{#memory_kib}}
  pthread_t watcher;
  if (pthread_create(&watcher, NULL, watch_memory, NULL) != 0) give_up("pthread_create");
{{/memory_kib}}

  enter("context");
  choose_device(argc > 1 ? argv[1] : NULL);
  cl_int status;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");

{{#warms_up}}
  warm_up();
{{/warms_up}}
{{#other_builders}}
  pthread_t threads[{{other_builders}}];
  for (int i = 0; i < {{other_builders}}; i++)
    if (pthread_create(&threads[i], NULL, build_too, NULL) != 0) give_up("pthread_create");
{{/other_builders}}
  cl_program program = build();
{{#other_builders}}
  for (int i = 0; i < {{other_builders}}; i++) pthread_join(threads[i], NULL);
{{/other_builders}}
{{#asks_binary}}
  size_t size = 0;
  free(binary_of(program, &size));
{{/asks_binary}}
{{#launch}}
  run_kernels(program);
{{/launch}}
{{^launch}}

  enter("release");
  check(clReleaseProgram(program), "clReleaseProgram");
{{/launch}}
  check(clReleaseContext(context), "clReleaseContext");
  fputs("nothing failed\n", stderr);
  return 0;
}
