// Finds the edges along a row of an image with the Sobel operator.
constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float grey(read_only image2d_t image, int2 at) {
  float4 pixel = read_imagef(image, clamped, at);
  return (pixel.x + pixel.y + pixel.z) / 3.0f;
}

kernel void sobel(read_only image2d_t source, write_only image2d_t edges, uchar row) {
  int2 at = (int2)((int)get_global_id(0), row);
  if (any(at >= get_image_dim(edges)))
    return;
  float2 gradient = 0.0f;
  for (int k = -1; k <= 1; k++) {
    float weight = k ? 1.0f : 2.0f;
    gradient.x += weight * (grey(source, at + (int2)(1, k)) - grey(source, at + (int2)(-1, k)));
    gradient.y += weight * (grey(source, at + (int2)(k, 1)) - grey(source, at + (int2)(k, -1)));
  }
  write_imagef(edges, at, (float4)(gradient, length(gradient), 1.0f));
}
