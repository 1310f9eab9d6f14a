__kernel void k(image2d_t a, sampler_t b) { float4 c = read_imagef(a, b, (float2)1); }
