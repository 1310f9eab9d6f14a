struct S {
  struct S *m;
};
__kernel void k() {
  struct S a;
  struct S b[2] = {a};
}
