// Integrates a curve with the trapezium rule, written as blocks that capture their parameters.
kernel void integrate(global const float2 *ranges, global float *areas, float curvature) {
  size_t id = get_global_id(0);
  float2 range = ranges[id] + (float2)(0.0f, 1.0f);
  float width = (range.y - range.x) / 4.0f;
  float (^const curve)(float) = ^(float x) {
    return curvature * x * x + 1.0f;
  };
  float area = 0.0f;
  for (int i = 0; i < 4; i++) {
    float left = range.x + i * width;
    area += 0.5f * width * (curve(left) + curve(left + width));
  }
  areas[id] = area;
}
