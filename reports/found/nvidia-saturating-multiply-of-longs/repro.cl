kernel void k(global long *a, global long *b, global long *c, long d) { *a = mad_sat(*b, *c, d); }
