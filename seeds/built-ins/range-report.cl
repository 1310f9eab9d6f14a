// Clamps readings, and prints those that were out of range.
void report(uint index, float4 reading, int4 outside) {
  printf("%s %4u: %.2v4hlf mask %#v4hlx\n", "reading", index, reading, as_uint4(outside));
}

__kernel void range_report(__global float4 *readings, __global int *printed, float limit) {
  uint id = get_global_id(0);
  float4 reading = readings[id];
  float bound = fmax(limit, 1.0f);
  int4 outside = fabs(reading) > bound;
  if (any(outside)) {
    report(id, reading, outside);
    printed[id] = printf("limit %+e%c", bound, '\n');
  }
  readings[id] = clamp(reading, -bound, bound);
}
