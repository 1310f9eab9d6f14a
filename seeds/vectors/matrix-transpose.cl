// Multiplies a 4x4 matrix, held in one vector, by its transpose.
float16 transposed(float16 m) {
  return (float16)(m.even.even, m.odd.even, m.even.odd, m.odd.odd);
}

float4 times(float4 row, float16 m) {
  return row.x * m.s0123 + row.y * m.s4567 + row.z * m.s89ab + row.w * m.scdef;
}

__kernel void gram_matrix(__global const float16 *matrices, __global float *products, float ridge) {
  size_t id = get_global_id(0);
  float16 m = matrices[id];
  float16 t = transposed(m);
  float16 product;
  product = (float16)(times(m.lo.lo, t), times(m.lo.hi, t), times(m.hi.lo, t), times(m.hi.hi, t));
  product.s05af += ridge;
  vstore16(product, id, products);
}
