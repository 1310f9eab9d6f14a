#pragma OPENCL EXTENSION cl_khr_fp16 : enable
half2 f(half2 a) { return shuffle((half4)0, convert_ushort2(a)); }
__kernel void k() {}
