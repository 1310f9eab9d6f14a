// Packs twelve 5-bit symbols into two words for each work-item.
void put_bit(__global uint *words, uint position, uint bit) {
  __global uint *word = words + (position >> 5);
  uint mask = 1u << (position & 31u);
  *word = (*word & ~mask) | (bit ? mask : 0u);
}

uint put_symbol(__global uint *words, uint position, uchar symbol) {
  for (uint k = 0; k < 5u; k++) {
    put_bit(words, position + k, (symbol >> k) & 1u);
  }
  return position + 5u;
}

__kernel void pack_symbols(__global uint *packed, __global const uchar *symbols, uchar bias) {
  size_t id = get_global_id(0);
  __global uint *mine = packed + 2 * id;
  uint position = 0;
  for (int i = 0; i < 12; i++) {
    uchar symbol = symbols[12 * id + i] + bias;
    position = put_symbol(mine, position, symbol);
  }
  mine[1] |= 0x80000000u;
}
