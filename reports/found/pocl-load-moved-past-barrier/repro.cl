__kernel void k(__global int *a) {
  __local int b[4];
  int c = get_local_id(0);
  int d = c & 1;
  b[c] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  d ^= b[(c + 1) % 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  b[c] = 1;
  a += get_global_id(0);
  *a = d;
}
