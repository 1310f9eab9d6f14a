__kernel void k(__global int *a, int b) {
  if (all((char)0 <= as_char3((uchar3)((b))))) b -= b;
  a += get_global_id(0);
  *a = b;
}
