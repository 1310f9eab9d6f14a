// Flattens the layers of an image array, with an opacity curve for each layer.
float4 over(float4 top, float4 bottom) {
  return top + bottom * (1.0f - top.w);
}

__kernel void flatten(__read_only image2d_array_t layers, __read_only image1d_array_t opacities,
                      sampler_t sampler, __write_only image2d_array_t result, uint row) {
  int x = get_global_id(0), y = row & 7u;
  if (x >= get_image_width(result))
    return;
  int count = get_image_array_size(layers);
  float4 colour = 0.0f;
  for (int layer = 0; layer < count; layer++) {
    float opacity = read_imagef(opacities, sampler, (float2)((float)x, (float)layer)).x;
    float4 at = convert_float4((int4)(x, y, layer, 0));
    colour = over(read_imagef(layers, sampler, at) * opacity, colour);
  }
  write_imagef(result, (int4)(x, y, 0, 0), colour);
}
