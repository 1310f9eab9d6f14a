union S {
  ulong3 m;
};
struct S1 {
  union S m1[3];
};
struct S2 {
  struct S1 m;
};
int f() {
  struct S2 a = {{{{0}}}};
  a = (struct S2){{{{0}}}};
  return 0;
}
__kernel void k() {}
