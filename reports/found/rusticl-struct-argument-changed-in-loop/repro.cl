struct S {
  int m;
  int m1;
};
__kernel void k(__global int *a, int b, int c, struct S d) {
  for (; c < 3u; ++c) {
    while (get_local_id(0) / get_local_size(0)) b = c;
    d.m1 ^= b;
  }
  d.m = ((char2)((d.m1))).s0;
  a += get_global_id(0);
  *a = d.m;
}
