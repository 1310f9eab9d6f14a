// Counts Collatz steps, and takes the greatest common divisor of the start and the peak.
ulong common_divisor(ulong a, ulong b) {
  while (b != 0) {
    ulong rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

kernel void collatz(global ushort *steps, global ulong *divisors, uint first) {
  size_t id = get_global_id(0);
  ulong start = (ulong)first + id + 2, n = start, peak = n;
  ushort count = 0;
  do {
    n = (n & 1) ? 3 * n + 1 : n / 2;
    peak = max(peak, n);
  } while (++count < 200 && n != 1);
  steps[id] = count;
  divisors[id] = common_divisor(peak, start);
}
