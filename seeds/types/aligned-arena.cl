// Carves an aligned record out of each work-item's bytes, by rounding its address.
typedef struct __attribute__((aligned(32))) {
  uint size;
  short2 corner __attribute__((aligned(16)));
} Record;

__global Record *align_record(__global uchar *bytes) {
  uintptr_t address = (uintptr_t)bytes;
  return (__global Record *)((address + sizeof(Record) - 1) & ~(uintptr_t)(sizeof(Record) - 1));
}

__kernel void carve_records(__global uchar *arena, __global int *paddings, uchar used) {
  size_t id = get_global_id(0);
  __global uchar *start = arena + 128 * id + (used & 63);
  __global Record *record = align_record(start);
  ptrdiff_t padding = (__global uchar *)record - start;
  record->size = sizeof(*record);
  record->corner = (short2)((short)id, (short)used);
  paddings[id] = padding;
}
