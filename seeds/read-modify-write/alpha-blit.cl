// Blends a colour into packed pixels, one channel at a time.
typedef struct {
  uint colour;
  uchar alpha;
  uchar channel_mask;
} Brush;

void blend_channel(global uint *pixel, uint shift, const Brush *brush) {
  uint under = (*pixel >> shift) & 0xffu;
  uint over = (brush->colour >> shift) & 0xffu;
  uint mixed = (over * brush->alpha + under * (255u - brush->alpha) + 127u) / 255u;
  *pixel &= ~(0xffu << shift);
  *pixel |= mixed << shift;
}

kernel void alpha_blit(global uint *frame, global const uchar *coverage, uint colour, uchar skip) {
  size_t row = get_global_id(0);
  Brush brush = {colour, 0, ~skip};
  for (size_t x = 0; x < 4; x++) {
    brush.alpha = 255 - coverage[4 * row + x];
    for (uint channel = 0; channel < 4u; channel++) {
      if (brush.channel_mask & (1u << channel))
        blend_channel(&frame[4 * row + x], 8u * channel, &brush);
    }
  }
}
