__kernel void k(int a, int run_body) {
  if (!run_body) return;
  int b = a;
  if (b ? --b : 0) goto L;
  for (; a; a &= a)
  L:;
    barrier(CLK_LOCAL_MEM_FENCE);
}
