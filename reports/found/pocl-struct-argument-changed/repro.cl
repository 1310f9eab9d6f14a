struct S {
  ushort2 m;
  ushort2 m1;
};
__kernel void k(__global int *a, int b, struct S c) {
  if (b) return;
  c.m -= c.m1;
  a += get_global_id(0);
  *a = c.m.s1;
}
