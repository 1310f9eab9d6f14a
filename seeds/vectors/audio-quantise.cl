// Quantises two channels of audio with dither and interleaves them.
short4 quantise(float4 samples, uint4 *noise) {
  *noise = *noise * 1664525u + 1013904223u;
  float4 dither = convert_float4_rtz(*noise >> 8) * 0x1p-24f - 0.5f;
  return convert_short4_sat_rte(samples * 32767.0f + dither);
}

kernel void interleave_audio(global const float4 *left, global const float4 *right,
                             global short8 *frames, global char8 *meters, float gain, uint seed) {
  uint id = get_global_id(0);
  uint4 noise = (uint4)(seed, id, seed ^ id, 7u);
  short4 l = quantise(left[id] * gain, &noise);
  short4 r = quantise(right[id] * gain, &noise);
  short8 frame = shuffle2(l, r, (ushort8)(0, 4, 1, 5, 2, 6, 3, 7));
  frames[id] = frame;
  meters[id] = convert_char8_sat(frame / (short8)200);
}
