#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void k(int a) { a += atan2pi((half)0, 0); }
