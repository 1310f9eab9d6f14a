__kernel void k(int a, int8 b) { a = *(uchar *)&b; }
