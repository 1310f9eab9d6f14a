// Classifies floats, and replaces those that are not finite.
uchar classify(float x) {
  if (isnan(x))
    return 4;
  if (isinf(x))
    return 3;
  return isnormal(x) ? 2 : isnotequal(x, 0.0f);
}

__kernel void sanitise(__global float2 *values, __global uchar2 *classes, __global int *ordered,
                       float fallback) {
  size_t id = get_global_id(0);
  float2 value = values[id];
  classes[id] = (uchar2)(classify(value.x), classify(nextafter(value.y, INFINITY)));
  int2 usable = isfinite(value) & ~signbit(value);
  values[id] = select(copysign((float2)fallback, value), maxmag(value, value.yx), usable);
  ordered[id] = isordered(value.x, value.y) && any(islessgreater(value, (float2)fallback));
}
