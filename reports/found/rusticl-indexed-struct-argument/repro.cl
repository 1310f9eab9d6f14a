struct S {
  int m[3];
};
kernel void k(global int *a, struct S b, float4 c) { *a += b.m[(int)c.s0]; }
