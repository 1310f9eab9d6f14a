kernel void k() {
L:
  goto L;
}
