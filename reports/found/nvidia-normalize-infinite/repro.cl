kernel void k(global float4 *a, global float4 *b) { *a = normalize(*b); }
