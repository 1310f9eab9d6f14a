// Steps a ray from cell to cell and hashes the cells that it visits.
__kernel void voxel_walk(__global const float3 *directions, __global int3 *ends,
                         __global ulong3 *hashes, float3 origin) {
  size_t id = get_global_id(0);
  float3 direction = directions[id] + (float3)(0.5f, -0.25f, 0.125f);
  int3 cell = clamp(convert_int3_sat_rtn(origin), (int3)-1000, (int3)1000);
  int3 stride = select((int3)1, (int3)-1, direction < 0.0f);
  float3 delta = 1.0f / fmax(fabs(direction), 1e-3f);
  float3 next = delta;
  ulong3 hash = (ulong3)(3, 5, 7);
  for (int i = 0; i < 10; i++) {
    int3 nearest = next <= fmin(next.yzx, next.zxy);
    cell += stride & nearest;
    next = nearest ? next + delta : next;
    hash = hash.zxy * 31UL + as_ulong3(convert_long3(cell));
    if (all(cell > 2))
      break;
  }
  ends[id] = cell;
  hashes[id] = hash;
}
