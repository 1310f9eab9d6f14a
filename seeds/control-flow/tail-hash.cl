// Hashes a short string, taking the last bytes in a switch that falls through.
uint scramble(uint word) {
  return rotate(word * 0x85ebca6bu, 13u) + 0x27d4eb2fu;
}

kernel void hash_strings(global const uchar *bytes, global uint *hashes, uint extra) {
  uint id = get_global_id(0);
  global const uchar *next = bytes + 16 * id;
  uint left = (extra + id + 3u) & 15u;
  uint hash = left, tail = 0;
  for (; left >= 4u; left -= 4u, next += 4)
    hash = scramble(hash ^ as_uint(vload4(0, next)));
  switch (left) {
  case 3:
    tail |= next[2] << 16; // Falls through.
  case 2:
    tail |= next[1] << 8; // Falls through.
  case 1:
    hash = scramble(hash ^ (tail | next[0]));
  }
  hashes[id] = hash;
}
