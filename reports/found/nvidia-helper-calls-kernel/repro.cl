__kernel void k() {}
void f() { k(); }
