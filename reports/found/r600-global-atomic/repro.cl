#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
kernel void k(global int *a) { *a += atom_max(a, 0); }
