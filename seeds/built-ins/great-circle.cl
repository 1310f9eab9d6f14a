// Measures the distance and bearing between points on a sphere, exactly and roughly.
float haversine(float half_turns) {
  float s = sinpi(0.5f * half_turns);
  return s * s;
}

kernel void great_circle(global const float2 *places, global float4 *routes, float2 home) {
  size_t id = get_global_id(0);
  float2 from = home / 180.0f, to = places[id] / 180.0f;
  float2 gap = to - from;
  float h = haversine(gap.x) + cospi(from.x) * cospi(to.x) * haversine(gap.y);
  float arc = 2.0f * asin(sqrt(clamp(h, 0.0f, 1.0f)));
  float bearing = fmod(degrees(atan2(gap.y, gap.x + 1e-9f)) + 360.0f, 360.0f);
  float rough = hypot(gap.x, gap.y * native_cos(from.x * M_PI_F));
  routes[id] = (float4)(arc, rint(bearing), rough, half_rsqrt(1.0f + rough));
}
