__kernel void k() { printf("%%v2lf [%v2lf]\n", (double2)0); }
