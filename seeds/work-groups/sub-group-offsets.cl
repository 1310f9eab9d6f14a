// Gives each work-item an offset within its sub-group's allocation.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

__kernel void sub_group_offsets(__global const uint *sizes, __global uint2 *offsets, uint padding) {
  size_t id = get_global_id(0);
  uint size = sizes[id] + padding;
  uint offset = sub_group_scan_exclusive_add(size);
  uint total = sub_group_reduce_add(size);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (sub_group_all(size == sub_group_broadcast(size, 0))) {
    offset = size * get_sub_group_local_id();
  }
  offsets[id] = (uint2)(offset, total + get_sub_group_id());
}
