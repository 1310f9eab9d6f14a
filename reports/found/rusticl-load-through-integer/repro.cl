kernel void k(global int *a) { *a ^= *(int *)(intptr_t)a; }
