// Tints a row of an image and reports the brightness of each pixel.
__constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float brightness(float3 colour) {
  return dot(colour, (float3)(0.2126f, 0.7152f, 0.0722f));
}

__kernel void tint_image(float3 tint, __read_only image2d_t source, __global float4 *pixels,
                         __global float *levels, int row) {
  int x = get_global_id(0);
  float4 pixel = read_imagef(source, nearest, (int2)(x, row));
  float3 tinted = pixel.xyz * 0.5f + tint;
  pixels[x] = (float4)(tinted, pixel.w);
  levels[x] = brightness(tinted);
}
