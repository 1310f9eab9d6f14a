__kernel void k(int run_body) {
  if (!run_body) return;
  float a;
  sincos(0, &a);
L:
  goto L;
}
