kernel void k() { int a[] = {0}; }
