// Optionally mirrors and then smooths a group's values, with barriers under a uniform condition.
__kernel void optional_passes(__global uint *values, __local uint *shared, int mirror, uint mode) {
  size_t lid = get_local_id(0), last = get_local_size(0) - 1;
  uint value = values[get_global_id(0)] + lid;
  if (mirror) {
    shared[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = shared[last - lid];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  shared[lid] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  switch (mode & 3u) {
  case 1:
    value = hadd(value, shared[lid < last ? lid + 1 : lid]);
    break;
  case 2:
    value = ~value;
    break;
  }
  values[get_global_id(0)] = value;
}
