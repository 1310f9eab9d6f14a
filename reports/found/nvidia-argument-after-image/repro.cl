kernel void k(char a, write_only image2d_t b, uchar c) {
  write_imagef(b, (int2)(get_global_id(0), c), 1);
}
