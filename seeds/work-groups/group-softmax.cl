// Takes the softmax of each work-group's scores, and its running total.
float normalised(float weight) {
  return weight / work_group_reduce_add(weight);
}

kernel void softmax(global const float *scores, global float2 *results, float temperature) {
  size_t id = get_global_linear_id();
  float score = scores[id] * temperature;
  float share = normalised(exp(score - work_group_reduce_max(score)));
  float total = work_group_scan_inclusive_add(share);
  if (work_group_any(share > 0.5f)) {
    total -= work_group_broadcast(share, 0);
  }
  results[id] = (float2)(share, total);
}
