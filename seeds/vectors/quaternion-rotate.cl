// Rotates tightly packed 3-D points by a quaternion.
float3 rotate_point(float4 q, float3 point) {
  float3 twice = 2.0f * cross(q.xyz, point);
  return point + q.w * twice + cross(q.xyz, twice);
}

kernel void rotate_points(global float *points, float4 orientation, float3 pivot) {
  size_t id = get_global_id(0);
  float3 point = vload3(id, points) - pivot;
  if (any(orientation != 0.0f)) {
    point = rotate_point(normalize(orientation), point);
  }
  vstore3(point + pivot, id, points);
}
