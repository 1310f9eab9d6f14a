__kernel void k() { int *a = strat; }
