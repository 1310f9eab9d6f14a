void f(sampler_t a) {}
__kernel void k(sampler_t a) {}
