// Multiplies two 8x8 matrices, one row for each work-item.
kernel void matrix_multiply(global const float *a, global const float *b, global float *c) {
  int row = get_global_id(0);
  if (row >= 8)
    return;
  for (int col = 0; col < 8; col++) {
    float sum = 0.0f;
    for (int k = 0; k < 8; k++) {
      sum += a[row * 8 + k] * b[k * 8 + col];
    }
    c[row * 8 + col] = sum;
  }
}
