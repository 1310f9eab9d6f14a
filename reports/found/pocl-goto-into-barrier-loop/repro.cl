kernel void k(int a) {
  if (a) goto L;
  for (; a; ++a) {
    barrier(CLK_GLOBAL_MEM_FENCE);
  L:;
  }
}
