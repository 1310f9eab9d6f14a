// Adds floats into shared cells with a compare-and-swap loop.
void add_float(volatile global uint *cell, float amount) {
  uint seen = 0, expected;
  do {
    expected = seen;
    seen = atomic_cmpxchg(cell, expected, as_uint(as_float(expected) + amount));
  } while (seen != expected);
}

kernel void deposit(global const float2 *charges, volatile global uint *cells, float extra) {
  float2 charge = charges[get_global_id(0)];
  uint cell = convert_uint_sat(charge.x) & 63u;
  float share = charge.x - floor(charge.x);
  add_float(cells + cell, (1.0f - share) * (charge.y + extra));
  add_float(cells + cell + 1, share * (charge.y + extra));
}
