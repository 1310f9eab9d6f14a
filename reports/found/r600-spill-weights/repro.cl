__kernel void k(__global ushort *a, int b, ushort c) {
  bool d[4];
  for (int e = 0; e < 4; e++) {
    c ^= *a;
    d[e % 4] = shuffle((c + (int3)(0, 1, 2)).s2221011222022111.s3cc.s0120, (uint2)((a))).s0 & e;
  }
  int g[2][4];
  for (;;) g[get_local_id(1)][get_local_id(2) / get_local_size(2)] += d[b];
}
