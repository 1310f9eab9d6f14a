// Counts bytes into local bins, then adds the bins to a global histogram.
#define BINS 16

__kernel void histogram(__global const uchar4 *pixels, __global uint *totals, uchar offset) {
  __local uint bins[BINS];
  size_t lid = get_local_id(0), size = get_local_size(0);
  for (size_t i = lid; i < BINS; i += size)
    bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uchar4 bin = (pixels[get_global_id(0)] + offset) >> (uchar)4;
  atomic_inc(&bins[bin.x]);
  atomic_inc(&bins[bin.y]);
  atomic_add(bins + bin.z, 2u);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t i = lid; i < BINS; i += size) {
    if (bins[i])
      atomic_add(&totals[i], bins[i]);
  }
}
