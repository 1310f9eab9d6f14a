// Draws a supersampled Julia set.
#ifndef REAL
#define REAL float
#endif
#ifndef SAMPLES
#define SAMPLES 2
#endif
#ifndef MAX_ITERATIONS
#define MAX_ITERATIONS 40
#endif

uint escape_time(REAL x, REAL y, REAL cx, REAL cy) {
  uint n = 0;
  while (n < MAX_ITERATIONS && x * x + y * y < (REAL)4) {
    REAL next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
    n++;
  }
  return n;
}

kernel void julia_set(global uchar4 *restrict frame, global const uchar4 *restrict palette,
                      uint width, REAL cx, REAL cy, REAL pitch) {
  uint id = get_global_id(0);
  uint columns = max(width, 1u);
  uint4 total = 0;
  for (int sy = 0; sy < SAMPLES; sy++) {
    for (int sx = 0; sx < SAMPLES; sx++) {
      REAL x = (id % columns + (REAL)sx / SAMPLES) * pitch - 1;
      REAL y = (id / columns + (REAL)sy / SAMPLES) * pitch - 1;
      total += convert_uint4(palette[escape_time(x, y, cx, cy) & 255u]);
    }
  }
  frame[id] = convert_uchar4(total / (uint)(SAMPLES * SAMPLES));
}
