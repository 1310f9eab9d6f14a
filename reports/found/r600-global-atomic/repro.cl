kernel void k(global int *a) { *a += atom_max(a, 0); }
