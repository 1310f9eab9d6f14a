// Enqueues a child kernel to subdivide each cell whose error is too large.
void subdivide(global float *children, float error) {
  children[get_global_id(0)] = 0.25f * error;
}

kernel void refine(global const float *errors, global float *children, global int *statuses,
                   float tolerance) {
  size_t id = get_global_id(0);
  float error = errors[id];
  global float *mine = children + 4 * id;
  int status = CLK_SUCCESS;
  if (error > fabs(tolerance)) {
    status = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(4), ^{
      subdivide(mine, error);
    });
  }
  statuses[id] = status;
}
