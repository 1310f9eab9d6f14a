// Sums floats with Kahan's compensation, with contraction switched off around it.
#pragma OPENCL FP_CONTRACT OFF

float2 add_exactly(float2 sum, float term, float weight) {
  float corrected = term * weight - sum.y;
  float total = sum.x + corrected;
  return (float2)(total, (total - sum.x) - corrected);
}

#pragma OPENCL FP_CONTRACT ON

__kernel void compensated_sum(__global const float *terms, __global float *sums, float weight) {
  size_t id = get_global_id(0);
  float2 sum = 0.0f;
  for (size_t i = 0; i < 8; i++) {
    sum = add_exactly(sum, terms[8 * id + i] + 0.1f, weight);
  }
  sums[id] = sum.x * 0.125f - sum.y;
}
