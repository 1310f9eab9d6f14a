__kernel void k() { __asm__("" ::"r"(1)); }
