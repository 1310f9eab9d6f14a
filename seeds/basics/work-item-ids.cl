// Records where each work-item sits in the launch.
__kernel void work_item_ids(__global uint *out) {
  size_t slot = get_global_id(0) - get_global_offset(0);
  __global uint *record = out + 4 * slot;
  record[0] = get_local_id(0);
  record[1] = get_group_id(0);
  record[2] = get_local_size(0) * get_num_groups(0);
  record[3] = get_work_dim();
}
