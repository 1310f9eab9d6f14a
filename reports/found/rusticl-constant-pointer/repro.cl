struct S {
  __constant struct S *m;
};
__constant struct S a = {0};
__constant struct S b = {&a};
__kernel void k() {}
