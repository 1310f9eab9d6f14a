kernel void k(image1d_buffer_t a, write_only image1d_t b) {
  if (get_image_width(a)) write_imagef(b, 1, 0);
}
