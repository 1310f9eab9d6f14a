// Swaps the byte order of words, and makes sortable keys of them as floats.
uint4 swap_bytes(uint4 words) {
  uchar16 bytes = as_uchar16(words);
  return as_uint4(bytes.s32107654ba98fedc);
}

kernel void swap_and_key(global uint4 *words, global ulong2 *keys, global float4 *values, uint mask) {
  size_t id = get_global_id(0);
  uint4 swapped = swap_bytes(words[id] ^ mask);
  int4 negative = as_int4(swapped) < 0;
  uint4 key = negative ? ~swapped : swapped | 0x80000000u;
  words[id] = swapped;
  keys[id] = as_ulong2(key);
  values[id] = as_float4(bitselect((uint4)0x3f800000u, swapped, (uint4)0x007fffffu));
}
