struct S {
  int m;
};
__kernel void k(__global int *a, int b) {
  int c = get_global_id(0);
  struct S d = {mad_sat(0, c, b)};
  a += c;
  *a = d.m;
}
