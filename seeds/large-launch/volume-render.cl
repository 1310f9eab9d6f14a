// Marches rays through a voxel grid, with shadows, into a frame of packed pixels.
#ifndef GRID
#define GRID 16
#endif
#ifndef MAX_STEPS
#define MAX_STEPS 24
#endif
#ifndef PIXEL_T
#define PIXEL_T uchar4
#endif
#define PASTE_(a, b, c) a##b##c
#define PASTE(a, b, c) PASTE_(a, b, c)
#define TO_PIXEL(colour) PASTE(convert_, PIXEL_T, _sat)((colour) * 255.0f)

uchar voxel_at(__global const uchar *restrict voxels, float3 point) {
  int3 cell = clamp(convert_int3_sat(point), (int3)0, (int3)(GRID - 1));
  return voxels[(cell.z * GRID + cell.y) * GRID + cell.x];
}

__kernel void render_volume(__global PIXEL_T *restrict frame, __global float *restrict depths,
                            __global uint *restrict costs, __global const uchar *restrict voxels,
                            __global const float4 *restrict palette,
                            __global const float4 *restrict lights,
                            __global const uchar4 *restrict backdrop,
                            __global const float *restrict jitter, uint width, uint height,
                            uint light_count, float4 eye, float zoom, float stride, float density,
                            float ambient, uchar threshold, int show_cost) {
  uint id = get_global_id(0);
  uint columns = max(width, 1u);
  float2 screen = (float2)((float)(id % columns), (float)(id / columns)) / (float)max(height, 1u);
  float3 direction = normalize((float3)((screen - 0.5f) * zoom, 1.0f));
  float4 colour = 0.0f;
  float travelled = jitter[id & 63u];
  uint cost = 0;
  for (int i = 0; i < MAX_STEPS && colour.w < 0.98f; i++) {
    float3 point = eye.xyz + direction * travelled;
    uchar voxel = voxel_at(voxels, point);
    travelled += stride + 0.25f;
    if (voxel < threshold)
      continue;
    float light = ambient;
    for (uint l = 0; l < min(light_count, 4u); l++) {
      int clear = 0;
      while (clear < 6 && voxel_at(voxels, mix(point, lights[l].xyz, clear / 6.0f)) <= voxel) {
        clear++;
        cost++;
      }
      light += lights[l].w * clear / 6.0f;
    }
    float alpha = clamp(palette[voxel].w * density, 0.0f, 1.0f) * (1.0f - colour.w);
    colour += (float4)(palette[voxel].xyz * light, 1.0f) * alpha;
  }
  colour += convert_float4(backdrop[id & 255u]) / 255.0f * (1.0f - colour.w);
  if (show_cost)
    colour.x = cost / (24.0f * MAX_STEPS);
  frame[id] = TO_PIXEL(colour);
  depths[id] = travelled;
  costs[id] = cost;
}
