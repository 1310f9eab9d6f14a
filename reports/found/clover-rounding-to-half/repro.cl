kernel void k(global int *a, float4 b) { *a += convert_half_rtp(b.s3); }
