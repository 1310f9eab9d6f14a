struct S {
  int m;
};
__kernel void k(__global int *a) { struct S b = *(struct S *)(size_t)a; }
