// Scales one array and adds it to another, up to a given length.
kernel void saxpy(global float *y, global const float *x, float alpha, uint length) {
  uint i = get_global_id(0);
  if (i < length) {
    y[i] = alpha * x[i] + y[i];
  }
}
