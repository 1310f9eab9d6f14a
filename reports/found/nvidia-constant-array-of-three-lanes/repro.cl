constant float3 a[] = {{(float3)(1)}, {(float3)(1)}};
kernel void k(global float3 *b, int c) { b[get_global_id(0)] = a[c]; }
