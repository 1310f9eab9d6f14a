// Sums each work-group's values with a tree in local memory.
__kernel void tree_sum(__global const float *values, __global float *sums, __local float *scratch,
                       uint length) {
  uint lid = get_local_id(0);
  uint size = get_local_size(0);
  scratch[lid] = get_global_id(0) < length ? values[get_global_id(0)] : 0.0f;
  for (uint span = 1; span < size; span *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((lid & (2 * span - 1)) == 0 && lid + span < size) {
      scratch[lid] += scratch[lid + span];
    }
  }
  if (lid == 0)
    sums[get_group_id(0)] = scratch[0];
}
