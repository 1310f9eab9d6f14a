// Averages three values with one helper, in global, local and private memory.
float average(const float *values) {
  return (values[0] + 2.0f * values[1] + values[2]) * 0.25f;
}

void store(float *target, float value) {
  *target = value;
}

kernel void generic_blur(global const float *input, global float *output, local float *scratch,
                         int use_scratch) {
  size_t id = get_global_id(0), lid = get_local_id(0);
  float stages[3] = {0.0f, average(input + id), 1.0f};
  store(&scratch[lid], average(stages));
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  const float *chosen = &stages[1];
  if (use_scratch)
    chosen = &scratch[get_local_size(0) - 1 - lid];
  store(output + id, *chosen);
}
