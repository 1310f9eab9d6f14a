// Stirs a four-word cipher state in place and masks a message with it.
void stir(__global uint *target, __global const uint *source, uint distance) {
  uint sum = *target + *source;
  *target = rotate(sum, distance) ^ *source;
}

void stir_all(__global uint *state) {
  stir(state, state + 1, 7u);
  stir(state + 2, state + 3, 11u);
  stir(state + 1, state + 2, 17u);
  stir(state + 3, state, 23u);
}

__kernel void mask_message(__global uint *states, __global uint *message, uint key, ushort nonce) {
  size_t id = get_global_id(0);
  __global uint *state = &states[4 * id];
  state[0] ^= key;
  state[3] += nonce + (uint)id + 0x61707865u;
  for (int round = 0; round < 3; round++) {
    stir_all(state);
    message[3 * id + round] ^= state[round];
  }
}
