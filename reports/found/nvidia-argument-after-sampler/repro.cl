__kernel void k(__global int *a, short b, sampler_t c, uchar2 d) { *a = d.s0; }
