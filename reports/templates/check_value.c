{{#ordered}}
/* Maps a float's bits to integers in the same order, with -0 below +0. */
static cl_ulong ordered(cl_ulong bits) { return bits & {{sign}} ? {{sign}} - 1 - (bits ^ {{sign}}) : {{sign}} + bits; }

{{/ordered}}
/* {{place}} must be {{right}}. */
static void check_value(cl_mem result) {
  cl_ulong found = 0; /* The host is little-endian. */
{{#region}}
  static char texels[{{most_texels}} * sizeof(cl_float4)];
  check(clEnqueueReadImage(queue, result, CL_TRUE, (size_t[]){0, 0, 0}, {{region}}, 0, 0, texels, 0, NULL, NULL),
        "clEnqueueReadImage");
  memcpy(&found, texels + {{offset}}, {{bytes}});
{{/region}}
{{^region}}
  check(clEnqueueReadBuffer(queue, result, CL_TRUE, {{offset}}, {{bytes}}, &found, 0, NULL, NULL), "clEnqueueReadBuffer");
{{/region}}
{{#infinity}}
  if ((found & ~{{sign}}) > {{infinity}}) return; /* NaN */
{{/infinity}}
{{#ordered}}
  if (ordered({{low}}) <= ordered(found) && ordered(found) <= ordered({{high}})) return;
{{/ordered}}
{{#exact}}
  if (found == {{low}}) return;
{{/exact}}
  fprintf(stderr, "wrong result: 0x%llx in %s, which should be %s\n", (unsigned long long)found, {{place_string}},
          {{right_string}});
  exit(1);
}
