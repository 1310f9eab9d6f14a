// Blends new samples into an image that is both read and written.
void blend(read_write image2d_t image, int2 at, float4 sample, float weight) {
  write_imagef(image, at, mix(read_imagef(image, at), sample, weight));
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
}

kernel void accumulate(read_write image2d_t average, global const float4 *samples, ushort frame) {
  int2 at = (int2)((int)get_global_id(0), 0);
  if (at.x >= get_image_width(average))
    return;
  for (int i = 0; i < 2; i++) {
    blend(average, at, samples[2 * at.x + i], 1.0f / (2 * frame + i + 1));
  }
}
