// Shades surface points with a spotlight.
float4 reflect(float4 incoming, float4 normal) {
  return incoming - 2.0f * dot(incoming, normal) * normal;
}

kernel void phong(global const float4 *points, global const float4 *normals, global float *shades,
                  float4 lamp, float shininess) {
  size_t id = get_global_id(0);
  float4 normal = normalize(normals[id] + (float4)(0.0f, 0.0f, 1.0f, 0.0f));
  float4 to_lamp = fast_normalize(clamp(lamp - points[id], -1e3f, 1e3f));
  float diffuse = dot(normal, to_lamp);
  float shade = 0.1f;
  if (diffuse > 0.0f) {
    float glint = fmax(reflect(-to_lamp, normal).z, 1e-3f);
    float cone = smoothstep(0.2f, 0.8f, cos(radians(30.0f)) * to_lamp.z);
    shade += cone * (diffuse + powr(glint, shininess)) / (1.0f + distance(lamp, points[id]));
  }
  shades[id] = shade * step(0.05f, shade);
}
