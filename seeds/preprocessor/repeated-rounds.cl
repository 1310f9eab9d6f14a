// Computes a CRC with rounds repeated by nested macros.
#define POLYNOMIAL 0xedb88320u
#define TWICE(statement) statement statement
#define EIGHT_TIMES(statement) TWICE(TWICE(TWICE(statement)))
#define ROUND(crc) crc = (crc >> 1) ^ (POLYNOMIAL & -(crc & 1u));
#define FOR_RANGE(i, count) for (uint i = 0; i < (count); ++i)
#define INPUT(type) global const type *restrict

uint feed(uint crc, uchar byte) {
  crc ^= byte;
  EIGHT_TIMES(ROUND(crc))
  return crc;
}

kernel void crc32(INPUT(uchar) bytes, global uint *sums, uint initial) {
  size_t id = get_global_id(0);
  uint crc = ~initial;
  FOR_RANGE(i, 4u) { crc = feed(crc, bytes[4 * id + i]); }
  sums[id] = ~crc;
}
