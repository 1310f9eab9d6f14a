// Applies a polynomial to each tap of a filter, with unroll hints on both loops.
float polynomial(constant float *terms, float x) {
  float sum = 0.0f;
  __attribute__((opencl_unroll_hint))
  for (int i = 3; i >= 0; i--)
    sum = fma(sum, x, terms[i]);
  return sum;
}

kernel void unrolled_filter(global const float *signal, constant float *terms, global float *output,
                            uint more_taps) {
  size_t id = get_global_id(0);
  uint taps = 3u + (more_taps & 15u);
  float total = 0.0f;
  __attribute__((opencl_unroll_hint(2)))
  while (taps--) {
    total += polynomial(terms + 4 * taps, signal[id + taps]);
  }
  output[id] = total;
}
