struct S {
  __constant struct S *m;
};
__constant struct S a = {&a};
__kernel void k() {}
