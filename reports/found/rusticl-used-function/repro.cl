__attribute__((used)) int f() { return 1; }
kernel void k() {}
