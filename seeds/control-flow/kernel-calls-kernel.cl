// Scales values in one kernel, which a second kernel calls before rectifying them.
__kernel void scale_values(__global float2 *values, float factor) {
  values[get_global_id(0)] *= factor;
}

__kernel void scale_and_rectify(__global float2 *values, __global uchar *clipped, float factor,
                                int twice) {
  size_t id = get_global_id(0);
  scale_values(values, factor);
  if (twice)
    scale_values(values, -factor);
  float2 value = values[id];
  clipped[id] = any(value < 0.0f);
  values[id] = fmax(value, 0.0f);
}
