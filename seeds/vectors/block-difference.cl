// Finds the shift that best matches a 16-byte row, by the sum of absolute differences.
uint row_cost(uchar16 a, uchar16 b) {
  ushort16 gaps = convert_ushort16(abs_diff(a, b));
  ushort8 eight = gaps.lo + gaps.hi;
  ushort4 four = eight.even + eight.odd;
  ushort2 two = four.s01 + four.s32;
  return two.x + two.y;
}

kernel void best_shift(global const uchar16 *current, global const uchar *reference,
                       global uint2 *matches, uchar penalty) {
  size_t id = get_global_id(0);
  uint2 best = (uint2)(UINT_MAX, 0u);
  for (uint shift = 0; shift < 5u; shift++) {
    uint cost = row_cost(current[id], vload16(id, reference + shift)) + shift * penalty;
    if (cost < best.s0)
      best = (uint2)(cost, shift);
  }
  matches[id] = best;
}
