__kernel void k(float a, __global float *b) { b[get_global_id(0)] = pown(a, 0); }
