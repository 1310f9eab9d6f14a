void f(int a) {}
kernel void k(global int *a) { f(*(int *)(size_t)&a[1]); }
