struct S {
  int m;
  short m1;
};
__kernel void k(struct S a) {}
