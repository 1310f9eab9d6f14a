__attribute__((noinline)) int f() {
  for (;;) barrier(0);
}
kernel void k() { f(); }
