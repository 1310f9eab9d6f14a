// Maps colours through a 3-D look-up table with linear filtering.
float4 look_up(__read_only image3d_t cube, sampler_t sampler, float3 colour) {
  float3 size = convert_float3(get_image_dim(cube).xyz);
  float3 at = (clamp(colour, 0.0f, 1.0f) * (size - 1.0f) + 0.5f) / size;
  return read_imagef(cube, sampler, (float4)(at, 0.0f));
}

__kernel void apply_cube(__global float4 *pixels, __read_only image3d_t cube, float strength) {
  const sampler_t linear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  __global float4 *pixel = pixels + get_global_id(0);
  float4 mapped = look_up(cube, linear, (*pixel).xyz);
  if (get_image_channel_order(cube) != CLK_RGBA)
    mapped.w = 1.0f;
  *pixel = mix(*pixel, mapped, clamp(strength, 0.0f, 1.0f));
}
