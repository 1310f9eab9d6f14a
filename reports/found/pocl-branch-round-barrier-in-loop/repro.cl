kernel void k(global int *a, int b) {
  if (b) goto L;
L1:
  if (b) work_group_barrier(0);
  b += b;
L:
  a;
  if (b) goto L1;
}
