// Folds by-value arguments of every size into one hash and one point.
ulong fold(ulong hash, ulong value) {
  return (hash ^ value) * 0x100000001b3UL;
}

kernel void fold_arguments(char tiny, long wide, uchar3 colour, global ulong *hashes, short narrow,
                           int3 cell, float scale, ushort2 size, global float3 *points,
                           float3 origin) {
  size_t id = get_global_id(0);
  ulong hash = fold(id, tiny);
  hash = fold(hash, wide);
  hash = fold(hash, colour.x + colour.y + colour.z);
  hash = fold(hash, narrow);
  hashes[id] = fold(hash, upsample(size.x, size.y));
  points[id] = origin + convert_float3(cell) * scale;
}
