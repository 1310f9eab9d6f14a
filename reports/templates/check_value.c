  cl_ulong found = 0; /* The host is little-endian. */
{{#region}}
  static char bytes[{{image_bytes}}];
  const size_t origin[3] = {0}, all[3] = {{region}};
  STEP(status = clEnqueueReadImage(queue, {{result}}, 1, origin, all, 0, 0, bytes, 0, NULL, NULL));
  memcpy(&found, bytes + {{offset}}, {{bytes}});
{{/region}}
{{^region}}
  STEP(status = clEnqueueReadBuffer(queue, {{result}}, CL_TRUE, {{offset}}, {{bytes}}, &found, 0, NULL, NULL));
{{/region}}
{{#infinity}}
  if ((found & ~{{sign}}) > {{infinity}}) return 0; /* NaN */
{{/infinity}}
{{#ordered}}
  /* Maps a float's bits to integers in the same order, with -0 below +0. */
#define RANK(x) ((x) & {{sign}} ? -1 - (cl_long)((x) ^ {{sign}}) : (cl_long)(x))
  if (RANK({{low}}) <= RANK(found) && RANK(found) <= RANK({{high}})) return 0;
{{/ordered}}
{{#exact}}
  if (found == {{low}}) return 0;
{{/exact}}
  errx(1, "wrong result: 0x%llx in %s", (unsigned long long)found,
       {{complaint}});
