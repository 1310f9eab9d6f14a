#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(__global ushort2 *a, __global half2 *b) {
  b[get_global_id(0)] = normalize(as_half2(a[1]));
}
