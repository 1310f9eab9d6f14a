__kernel void k(__global float *a, float b) {
  b = get_global_id(0);
  float c = -b;
  barrier(CLK_LOCAL_MEM_FENCE);
  a[get_global_id(0)] = c;
}
