/* {{title}}
 *
 * {{actual}}
{{#version}}
 * Seen with: {{version}}
{{/version}}
 *
{{#commands}}
 *   {{item}}
{{/commands}}
 *
{{#offline}}
 * It writes the kernel to repro-kernel.cl and runs the compiler on it.
{{/offline}}
{{^offline}}
{{#route_spirv}}
 * repro.cl is the kernel below, and repro.spv the SPIR-V module that this program loads.
{{/route_spirv}}
 * `./repro NAME` takes the device whose name, or whose platform's name, holds NAME. The exit status
 * is 0 when nothing fails, 1 when an OpenCL call fails, and 2 when the test cannot be run.
{{/offline}}
 * Found by a fuzzer, clstress {{clstress}}.
 */
#define _POSIX_C_SOURCE 200809L
{{^offline}}
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
{{/offline}}
{{#threads}}
#include <pthread.h>
{{/threads}}
{{#memory_kib}}
#include <sys/resource.h>
#include <time.h>
{{/memory_kib}}
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char kernel_source[] =
    {{source}};

static void give_up(const char *what) {
  perror(what);
  exit(2);
}
{{^offline}}

static void *allocate(size_t bytes) {
  void *zeros = calloc(bytes + 1, 1);
  if (!zeros) give_up("calloc");
  return zeros;
}
{{/offline}}
{{#at_home}}

/* The text, with your home folder in place of each $HOME. */
static char *at_home(const char *text) {
  const char *home = getenv("HOME");
  char *result = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&result, &size);
  if (!stream) give_up("open_memstream");
  for (const char *next; (next = strstr(text, "$HOME")); text = next + strlen("$HOME"))
    fprintf(stream, "%.*s%s", (int)(next - text), text, home ? home : "");
  fputs(text, stream);
  fclose(stream);
  return result;
}
{{/at_home}}

static void set_environment(void) {
  /* A cached program would skip the compiler. */
  setenv("POCL_KERNEL_CACHE", "0", 1);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  setenv("CUDA_CACHE_DISABLE", "1", 1);
  setenv("NEO_CACHE_PERSISTENT", "0", 1);
  setenv("AMD_COMGR_CACHE", "0", 1);
{{#environment}}
  setenv({{name}}, {{value}}, 1);
{{/environment}}
{{#library}}

  /* The driver that failed, if it is here and you chose no other. Loaders read one or the other. */
  const char *driver = {{library}};
  if (!getenv("OCL_ICD_VENDORS") && !getenv("OCL_ICD_FILENAMES") && access(driver, R_OK) == 0) {
    setenv("OCL_ICD_VENDORS", driver, 1);
    setenv("OCL_ICD_FILENAMES", driver, 1);
  }
{{/library}}
}

