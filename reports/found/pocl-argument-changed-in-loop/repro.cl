__kernel void k(__global int *a, int b) {
  int c[5] = {1};
  int d = get_global_id(0);
  do {
    for (int e = 0; e < 2u; ++e) d ^= b;
    b -= d;
  } while (d--);
  c[b % 5u] ^= *c;
  a += get_global_id(0);
  *a = *c;
}
