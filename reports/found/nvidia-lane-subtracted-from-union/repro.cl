__kernel void k(__global int2 *a, int2 b, int c) {
  union {
    int m;
  } d = {0};
  d.m -= (((int2)(c) % 1021) + b).s1;
  a[get_global_id(0)] = d.m;
}
