// Counts keys in a private sketch of saturating 4-bit counters.
uint slot_of(uint key, uint row) {
  key = (key ^ (key >> 15)) * (0x2c1b3c6du + 2u * row);
  return row * 32u + ((key >> 20) & 31u);
}

uint bump(global uint *sketch, uint slot) {
  uint shift = (slot & 7u) * 4u;
  uint word = sketch[slot >> 3];
  uint count = (word >> shift) & 15u;
  if (count < 15u) {
    sketch[slot >> 3] = word + (1u << shift);
  }
  return count;
}

kernel void count_keys(global uint *sketches, global const uint *keys, global uint *estimates,
                       uint salt) {
  uint id = get_global_id(0);
  global uint *sketch = sketches + 12u * id;
  for (uint i = 0; i < 6u; i++) {
    uint key = keys[6u * id + i] + salt + (i & 1u);
    uint least = 15u;
    for (uint row = 0; row < 3u; row++) {
      least = min(least, bump(sketch, slot_of(key, row)));
    }
    estimates[6u * id + i] = least;
  }
}
