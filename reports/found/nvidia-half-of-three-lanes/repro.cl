__kernel void k() {
  uint16 a[] = {0};
  (*a).sc17.hi;
}
