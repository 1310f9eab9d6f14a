// Applies a gamma curve, with hints on the kernel and inlining attributes on its helpers.
__attribute__((always_inline)) float4 linear_part(float4 x) {
  return 12.92f * x;
}

__attribute__((noinline)) float4 curved_part(float4 x, float gamma) {
  return 1.055f * pow(x, (float4)(1.0f / gamma)) - 0.055f;
}

__kernel __attribute__((vec_type_hint(float4))) __attribute__((work_group_size_hint(4, 1, 1))) void
encode_gamma(__global float4 *restrict pixels, float extra_gamma) {
  size_t id = get_global_id(0);
  float4 staged[2] __attribute__((aligned(64)));
  float4 x = clamp(pixels[id], 0.0f, 1.0f);
  staged[0] = linear_part(x);
  staged[1] = curved_part(x, 2.4f + fabs(extra_gamma));
  pixels[id] = select(staged[0], staged[1], x > 0.0031308f);
}
