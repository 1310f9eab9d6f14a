// Copies a tile to local memory, takes its differences, and copies them back.
#define TILE 16

kernel void tile_differences(global const float4 *input, global float4 *output, float scale) {
  local float4 tile[TILE + 1];
  local float4 result[TILE];
  size_t base = get_group_id(0) * TILE;
  prefetch(input + base + TILE, TILE);
  event_t loaded = async_work_group_copy(tile, input + base, TILE + 1, 0);
  wait_group_events(1, &loaded);
  for (size_t i = get_local_id(0); i < TILE; i += get_local_size(0)) {
    result[i] = (tile[i + 1] - tile[i]) * scale;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t stored = async_work_group_copy(output + base, result, TILE, 0);
  wait_group_events(1, &stored);
}
