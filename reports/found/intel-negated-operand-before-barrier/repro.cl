__kernel void k(__global float *a) {
  float b = get_local_id(0);
  float c = fma(-b, 1, b);
  barrier(CLK_LOCAL_MEM_FENCE);
  *a = c;
}
