// Sorts eight integers inside a vector with a bitonic network.
int8 exchange(int8 values, uint distance, uint run) {
  const uint8 lanes = (uint8)(0, 1, 2, 3, 4, 5, 6, 7);
  int8 partners = shuffle(values, lanes ^ distance);
  int8 keep_larger = ((lanes & distance) != 0u) ^ ((lanes & run) != 0u);
  return select(min(values, partners), max(values, partners), keep_larger);
}

__kernel void sort_eight(__global int8 *rows, int descending) {
  __global int8 *row = rows + get_global_id(0);
  int8 values = *row;
  for (uint run = 2; run <= 8u; run <<= 1) {
    for (uint distance = run >> 1; distance > 0u; distance >>= 1) {
      values = exchange(values, distance, run);
    }
  }
  *row = descending ? values.s76543210 : values;
}
