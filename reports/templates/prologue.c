/* {{comment}} */
#define _DEFAULT_SOURCE
{{#opencl}}
#define CL_TARGET_OPENCL_VERSION {{opencl}}
{{#deprecated}}
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
{{/deprecated}}
#include <CL/cl.h>
{{/opencl}}
{{#headers}}
#include <{{item}}>
{{/headers}}
{{#opencl}}
#define STEP(call) warnx("%s", #call); call; if (status) errx(1, "it returned %d", status)
{{/opencl}}

{{source}}
{{#expands}}

/* Puts your home folder, user name or host name into a word, as the shell does. */
static char *expand(const char *word) {
  wordexp_t result;
  if (wordexp(word, &result, 0) != 0) errx(2, "cannot expand %s", word);
  return result.we_wordv[0];
}
{{/expands}}

