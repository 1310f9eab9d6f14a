// Multiplies 128-bit numbers by a word and counts the leading zeros of the result.
uint multiply_limb(uint limb, uint factor, uint *carry) {
  uint low = limb * factor + *carry;
  *carry = mad_hi(limb, factor, (uint)(low < *carry));
  return low;
}

kernel void wide_multiply(global uint *numbers, global ulong *summaries, uint factor) {
  size_t id = get_global_id(0);
  global uint *limbs = numbers + 4 * id;
  uint carry = 1, zeros = 0;
  for (int i = 0; i < 4; i++) {
    limbs[i] = multiply_limb(limbs[i], factor, &carry);
    zeros = limbs[i] ? clz(limbs[i]) : zeros + 32u;
  }
  summaries[id] = mul_hi(upsample(carry, limbs[3]), 0x9e3779b97f4a7c15UL) ^ zeros;
}
