// Measures how much of a point's neighbourhood a depth image leaves lit.
__constant sampler_t mirrored =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;

__kernel void soft_shadow(__read_only image2d_depth_t depths, __global const float3 *points,
                          __global float *light, float bias) {
  float3 point = points[get_global_id(0)];
  float2 texel = 1.0f / convert_float2(get_image_dim(depths));
  int lit = 0;
  for (int i = 0; i < 4; i++) {
    float2 at = point.xy + texel * convert_float2((int2)(i & 1, i >> 1));
    lit += read_imagef(depths, mirrored, at) + bias >= point.z;
  }
  light[get_global_id(0)] = 0.25f * lit;
}
