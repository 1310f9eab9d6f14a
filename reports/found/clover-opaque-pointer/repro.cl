__kernel void k(int a) { vstore3(0, 0, &a); }
