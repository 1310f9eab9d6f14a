// Runs a radix-4 FFT butterfly on four complex numbers held in one vector.
float2 complex_multiply(float2 a, float2 b) {
  return a.xx * b + a.yy * (float2)(-b.y, b.x);
}

__kernel void radix4(__global float8 *data, float angle, int inverse) {
  size_t id = get_global_id(0);
  float8 v = data[id];
  float2 twiddle = (float2)(cos(angle * id), sin(angle * id));
  v.s23 = complex_multiply(v.s23, twiddle);
  v.hi.lo = complex_multiply(v.hi.lo, complex_multiply(twiddle, twiddle));
  float4 sums = v.lo + v.hi;
  float4 differences = v.lo - v.hi;
  differences.zw = differences.wz * (float2)(1.0f, -1.0f);
  float8 result = (float8)(sums.lo + sums.hi, differences.lo + differences.hi, sums.lo - sums.hi,
                           differences.lo - differences.hi);
  if (inverse)
    result.odd = -result.odd;
  data[id] = result;
}
