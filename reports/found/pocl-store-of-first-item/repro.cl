struct S {
  ushort2 m;
  ushort2 m1;
};
__kernel void k(__global int *a, int b, int c) {
  struct S d = {(ushort2)0};
  switch (get_global_id(0)) {
  case 0:
    if (c) return;
    (&d)->m1.s1 += b;
  }
  d.m -= d.m1;
  barrier(CLK_LOCAL_MEM_FENCE);
  a += get_global_id(0);
  *a = d.m.s1;
}
