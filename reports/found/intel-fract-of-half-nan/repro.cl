#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(__global ushort *a, __global half *b) {
  half c;
  b[get_global_id(0)] = fract(as_half(a[get_global_id(0)]), &c);
}
