__kernel void k(long4 a, ulong16 b, __global long16 *c) { c[get_global_id(0)] = shuffle(a, b); }
