__kernel void k(__global int *a, __global int *b) {
  size_t c = get_global_id(0);
  if (c) b[c] = shuffle(shuffle2(a[c] + (float2)(0, 1), 0, (uint8)(c)), (uint2)(c)).s0;
}
