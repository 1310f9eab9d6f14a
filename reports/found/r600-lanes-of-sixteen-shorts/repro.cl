kernel void k(global int *a) { (*(__global ushort16 *)a).s7d >>= 1; }
