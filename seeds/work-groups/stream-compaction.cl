// Keeps the values at or above a threshold, placed by a prefix sum.
#define GROUP 8

uint inclusive_scan(local uint *sums, uint value) {
  uint lid = get_local_id(0);
  for (uint offset = 1; offset < GROUP; offset <<= 1) {
    sums[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid >= offset)
      value += sums[lid - offset];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return value;
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
compact(global const int *values, global int *kept, global uint *counts, int threshold) {
  local uint sums[GROUP];
  int value = values[get_global_id(0)];
  bool keep = value >= threshold;
  uint rank = inclusive_scan(sums, keep);
  if (keep)
    kept[get_group_id(0) * GROUP + rank - 1] = value;
  if (get_local_id(0) == GROUP - 1)
    counts[get_group_id(0)] = rank;
}
