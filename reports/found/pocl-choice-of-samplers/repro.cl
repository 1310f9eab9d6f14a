int f(image2d_t a, sampler_t b, int c) { return 0; }
__constant sampler_t d = CLK_FILTER_NEAREST;
__constant sampler_t e = 0;
__kernel void k(int g, image2d_t h) { g ? f(h, d, 0) : f(h, e, 0); }
