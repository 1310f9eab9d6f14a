// Lights a normal map with one directional lamp and writes the shaded image.
kernel void shade_normals(uchar two_sided, read_only image2d_t normals, float3 lamp, sampler_t sampler,
                          short row, write_only image2d_t shaded, float3 ambient) {
  int2 at = (int2)((int)get_global_id(0), row & 7);
  if (at.x >= get_image_width(shaded) || at.y >= get_image_height(shaded))
    return;
  float3 normal = read_imagef(normals, sampler, convert_float2(at) + 0.5f).xyz * 2.0f - 1.0f;
  float facing = dot(normal, lamp);
  if (two_sided) {
    facing = fabs(facing);
  }
  float3 colour = ambient + fmax(facing, 0.0f);
  write_imagef(shaded, at, (float4)(colour, 1.0f));
}
