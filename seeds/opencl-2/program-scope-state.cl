// Keeps a gain table and a count of calls in program-scope variables.
global float gains[4] = {1.0f, 0.5f, 0.25f, 0.125f};
global float *global current_gains = gains;
global atomic_uint calls = ATOMIC_VAR_INIT(0);

float amplify(float sample, uint band) {
  static global float2 limits = (float2)(-1.0f, 1.0f);
  atomic_fetch_add_explicit(&calls, 1u, memory_order_relaxed);
  return clamp(sample * current_gains[band & 3u], limits.x, limits.y);
}

kernel void equalise(global float *samples, float master) {
  size_t id = get_global_id(0);
  for (uint band = 0; band < 2u; band++) {
    samples[id] = amplify(samples[id] + master, band + id);
  }
}
