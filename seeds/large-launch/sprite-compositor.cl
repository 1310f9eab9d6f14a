// Composites the run-length coded sprites listed for each pixel's tile.
#ifndef TILE_SHIFT
#define TILE_SHIFT 4
#endif
#ifndef MAX_LAYERS
#define MAX_LAYERS 8u
#endif
#ifndef BLEND
#define BLEND(under, over) add_sat(under, over)
#endif
#define DEFINE_FETCH(T)                                                                            \
  T fetch_##T(__global const T *restrict table, uint index) {                                      \
    return table[index & 1023u];                                                                   \
  }

DEFINE_FETCH(ushort)
DEFINE_FETCH(uchar4)

__kernel void composite(__global uchar4 *restrict frame, __global const ushort *restrict tile_layers,
                        __global const ushort *restrict first_runs,
                        __global const ushort *restrict run_lengths,
                        __global const uchar4 *restrict run_colours, uchar4 background,
                        uint extra_layers) {
  uint id = get_global_id(0);
  uint tile = id >> TILE_SHIFT;
  uint layers = min(fetch_ushort(tile_layers, tile) + extra_layers, MAX_LAYERS);
  uchar4 pixel = background;
  for (uint layer = 0; layer < layers && pixel.w != 255; layer++) {
    uint run = fetch_ushort(first_runs, tile * MAX_LAYERS + layer);
    int remaining = id & ((1u << TILE_SHIFT) - 1u);
    while ((remaining -= fetch_ushort(run_lengths, run) + 1) >= 0) {
      run++;
    }
    pixel = BLEND(pixel, fetch_uchar4(run_colours, run));
  }
  frame[id] = pixel;
}
