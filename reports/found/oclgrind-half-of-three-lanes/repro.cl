__kernel void k() {
  double4 a[] = {0};
  (*a).s021.odd;
}
