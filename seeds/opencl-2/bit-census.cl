// Lists the set bits of each word, with the linear work-item ids.
uint list_bits(ulong word, __global uchar *positions) {
  uint count = popcount(word);
  for (; word != 0; word &= word - 1)
    *positions++ = ctz(word);
  return count;
}

__kernel void bit_census(__global const ulong *words, __global uchar *positions,
                         __global uint2 *counts, ulong extra) {
  size_t id = get_global_linear_id();
  uint count = list_bits(words[id] | extra | id, positions + 64 * id);
  counts[id] = (uint2)(count, (uint)(get_enqueued_local_size(0) - get_local_linear_id()));
}
