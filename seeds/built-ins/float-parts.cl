// Takes floats apart with the built-ins that return through pointers.
__kernel void float_parts(__global const float4 *values, __global float4 *parts,
                          __global int4 *exponents, __global float *wholes, float offset) {
  size_t id = get_global_id(0);
  float4 value = values[id] + offset + 2.75f;
  float4 mantissa = frexp(value, &exponents[id]);
  float cosine, floored;
  int quotient;
  float sine = sincos(value.x, &cosine);
  float fraction = fract(value.y, &floored) + modf(value.z, wholes + id);
  float rest = remquo(value.w, 1.5f, &quotient);
  parts[id] = ldexp(mantissa, quotient & 7) + (float4)(sine * cosine, fraction, floored, rest);
}
