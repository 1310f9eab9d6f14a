// Bumps counters through generic pointers, by an amount that depends on where each one lives.
typedef struct {
  uint *counter;
  uint step;
} Cursor;

void bump(Cursor cursor) {
  __global uint *in_global = to_global(cursor.counter);
  if (in_global) {
    *in_global += 4u * cursor.step;
  } else if (to_local(cursor.counter)) {
    *(__local uint *)cursor.counter += 2u * cursor.step;
  } else if (to_private(cursor.counter) != NULL) {
    *cursor.counter += cursor.step;
  }
}

__kernel void bump_counters(__global uint *counters, __local uint *scratch, uint step) {
  size_t id = get_global_id(0), lid = get_local_id(0);
  uint own = 1;
  scratch[lid] = 2;
  Cursor cursors[3] = {{&own, step}, {scratch + lid, step}, {counters + id, 1u}};
  for (int i = 0; i < 3; i++)
    bump(cursors[i]);
  counters[id] += own + scratch[lid];
}
