void f(__global float *a, ulong b) { a + 1; }
__attribute__((reqd_work_group_size(5, 2, 2))) __kernel void
k(__local float *e, __global const float *g, uint h, read_only image2d_t i, short j, float8 n,
  sampler_t p, __global float *q) {
  ((((get_global_id(0) ? (get_global_id(0)) : 0.0f))));
  {
    for (uint p = 1; 1;) {
      for (long q = (0); ((int)q);) {
        ((__global float4 *)q)[get_global_id(0)] += ((float4)0);
      }
      vstorea_half16((((double16)0)), 0u, ((__global half *)q));
      if ((^int(int extra1) {
            return (((int)q[1]) & 2) + extra1;
          }(-1)))
        ((__global int3 *)q);
      *(__global float16 *)q += (float16)0;
      void (^r)(__local void *t) = ^(__local void *t) {
      };
      clk_event_t u[2];
      enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_1D(p), 1, u,
                     &*u, (r), 1);
      ;
    }
  }
}
