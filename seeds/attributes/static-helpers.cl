// Draws random numbers through static and inline helpers.
static inline uint xorshift(uint x) {
  x ^= x << 13;
  x ^= x >> 17;
  return x ^ (x << 5);
}

static float next_fraction(uint *state);

kernel void estimate_pi(global uint *hits, uint seed, int reserved) {
  constant float radius = 1.0f;
  uint state = (seed + (uint)get_global_id(0)) * 2u + 1u;
  volatile uint inside = 0;
  for (int i = 0; i < 8; i++) {
    float x = next_fraction(&state);
    float y = next_fraction(&state);
    inside += x * x + y * y <= radius;
  }
  hits[get_global_id(0)] = inside;
}

static float next_fraction(uint *state) {
  *state = xorshift(*state);
  return (*state >> 8) * 0x1p-24f;
}
