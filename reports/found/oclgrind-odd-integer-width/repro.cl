struct S {
  int m;
};
__kernel void k(struct S a, int b, int c, int run_body) {
  if (!run_body) return;
  for (; b; ++b) c -= b;
  (&a)->m ^= c;
}
