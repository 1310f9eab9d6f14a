kernel void k(global int *a, int b) {
  if (b) goto L;
L1:
  *a = 0;
L:
  *a = 0;
  goto L1;
}
