// Sorts a group's keys by odd-even exchanges in global memory, until no pair moves.
bool order_pair(global int *pair) {
  int first = pair[0], second = pair[1];
  if (first <= second)
    return false;
  pair[0] = second;
  pair[1] = first;
  return true;
}

kernel void settle(global int *keys, int flip) {
  local int moved;
  size_t lid = get_local_id(0), size = get_local_size(0);
  global int *mine = keys + get_group_id(0) * size;
  mine[lid] ^= flip ? (int)(size - lid) : 0;
  bool again;
  do {
    if (lid == 0)
      moved = 0;
    for (size_t phase = 0; phase < 2; phase++) {
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      if ((lid & 1) == phase && lid + 1 < size && order_pair(mine + lid))
        atomic_or(&moved, 1);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    again = moved;
    barrier(CLK_LOCAL_MEM_FENCE);
  } while (again);
}
