#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k() { work_group_broadcast((half)0, 0); }
