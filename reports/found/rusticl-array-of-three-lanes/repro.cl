struct S {
  ulong3 m[1];
};
__kernel void k() { (struct S){{0}}; }
