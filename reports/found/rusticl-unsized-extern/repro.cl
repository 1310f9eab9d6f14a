extern __constant int a[];
kernel void k() { a; }
