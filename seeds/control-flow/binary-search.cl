// Looks keys up in a sorted table, returning as soon as the answer is known.
int find(__global const int *table, int length, int key) {
  if (key < table[0])
    return -1;
  int low = 0, high = length;
  for (;;) {
    if (low >= high)
      return ~low;
    int middle = low + (high - low) / 2;
    if (table[middle] == key)
      return middle;
    else if (table[middle] < key)
      low = middle + 1;
    else
      high = middle;
  }
}

__kernel void search(__global const int *table, __global const int *keys, __global int *places,
                     int mask) {
  size_t id = get_global_id(0);
  int place = find(table, 100, keys[id] ^ mask);
  if (place == -1)
    return;
  places[id] = place;
}
