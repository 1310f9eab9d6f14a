// Multiplies a row of 4x4 tiles by a column of them, through local memory.
__kernel __attribute__((reqd_work_group_size(16, 1, 1))) void
tiled_product(__global const float *a, __global const float *b, __global float *c, uchar more_tiles) {
  __local float left[4][4];
  __local float right[4][5];
  int row = get_local_id(0) >> 2, column = get_local_id(0) & 3;
  float sum = 0.0f;
  for (int tile = 0; tile <= more_tiles; tile++) {
    left[row][column] = a[16 * tile + 4 * row + column];
    right[column][row] = b[16 * tile + 4 * row + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 4; k++)
      sum = mad(left[row][k], right[column][k], sum);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[get_global_id(0)] = sum;
}
