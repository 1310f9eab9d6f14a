kernel void k(int a) { __builtin_sub_overflow(0, 1, &a); }
