// Keeps the range, bit patterns and remaining budget of a stream of samples.
typedef struct {
  int lowest, highest;
  uint any_bits, all_bits, parity;
  uint budget;
} Statistics;

void observe(volatile __global Statistics *stats, int sample) {
  atomic_min(&stats->lowest, sample);
  atomic_max(&stats->highest, sample);
  atomic_or(&stats->any_bits, (uint)sample);
  atomic_and(&stats->all_bits, (uint)sample);
  atomic_xor(&stats->parity, (uint)sample);
}

__kernel void gather_statistics(__global const short *samples, __global Statistics *stats,
                                short bias) {
  int sample = samples[get_global_id(0)] - bias;
  observe(stats, sample);
  if (sample < 0)
    atomic_sub(&stats->budget, abs(sample));
  else
    atomic_dec(&stats->budget);
}
