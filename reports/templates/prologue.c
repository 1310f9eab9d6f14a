/* {{title}}
 *
 * {{actual}}
{{#expected}}
 * {{expected}}
{{/expected}}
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
 * is 0 when nothing fails, 1 for a failed call or a wrong result, and 2 when the test cannot run.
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
{{#expands}}
#include <pwd.h>
{{/expands}}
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
{{#expands}}

static const char *home; /* NULL for that of your account. */

/* Replaces $HOME, $USER and $HOST with your home folder, user name and host name. */
static char *expand(const char *text) {
  const struct passwd *user = getpwuid(geteuid());
  char host[256] = "", *result = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&result, &size);
  if (!stream || gethostname(host, sizeof host - 1) != 0) give_up(text);
  host[strcspn(host, ".")] = 0;
  while (*text) {
    const char *value = strncmp(text, "$HOME", 5) == 0   ? home ? home : user ? user->pw_dir : ""
                        : strncmp(text, "$USER", 5) == 0 ? user ? user->pw_name : ""
                        : strncmp(text, "$HOST", 5) == 0 ? host
                                                         : NULL;
    if (value) fputs(value, stream);
    else fputc(*text, stream);
    text += value ? 5 : 1;
  }
  fclose(stream);
  return result;
}
{{/expands}}

static void set_environment(void) {
{{#expands}}
  home = getenv("HOME");
{{#library}}
  if (access({{library}}, R_OK) != 0) home = NULL;
{{/library}}
{{/expands}}
  /* A cached program would skip the compiler. */
  setenv("POCL_KERNEL_CACHE", "0", 1);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  setenv("CUDA_CACHE_DISABLE", "1", 1);
  setenv("NEO_CACHE_PERSISTENT", "0", 1);
  setenv("AMD_COMGR_CACHE", "0", 1);
{{#environment}}
  setenv({{name}}, {{value}}, 1);
{{/environment}}
{{#withheld}}
  if (!getenv({{name}}))
    fprintf(stderr, "note: the failure was seen with %s set; its value is withheld\n", {{name}});
{{/withheld}}
{{#library}}

  /* Loads the driver that failed, unless you chose another. Each loader reads one of the two. */
  const char *driver = {{library}};
  if (getenv("OCL_ICD_VENDORS") || getenv("OCL_ICD_FILENAMES")) return;
  if (access(driver, R_OK) == 0) {
    setenv("OCL_ICD_VENDORS", driver, 1);
    setenv("OCL_ICD_FILENAMES", driver, 1);
  } else {
    fprintf(stderr, "note: there is no %s, so the installed drivers are used\n", driver);
  }
{{/library}}
}

