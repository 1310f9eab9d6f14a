struct S {
  struct S *m;
};
extern __constant int a;
__kernel void k() {
  struct S b[4];
  for (;;) (*b).m = &b[a];
}
