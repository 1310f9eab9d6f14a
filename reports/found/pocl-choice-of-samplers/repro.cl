int f(image2d_t a, sampler_t b, int c) { return 0; }
__constant sampler_t d = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
__constant sampler_t e = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_LINEAR;
__kernel void k(int g, image2d_t h) { g ? f(h, d, 0) : f(h, e, 0); }
