// Links private nodes that point into global memory, and walks the list.
typedef struct Link {
  struct Link *next;
  __global long *cell;
  char weight;
} Link;

ulong walk(const Link *link) {
  ulong total = 0;
  for (; link; link = link->next) {
    total += (ulong)*link->cell * (ulong)link->weight;
    *link->cell = as_long(total + 1);
  }
  return total;
}

__kernel void walk_list(__global long *cells, __global ulong *totals, uint skipped) {
  size_t id = get_global_id(0);
  Link links[4];
  Link *head = 0;
  for (uint i = 0; i < 4u; i++) {
    if (skipped & (1u << i))
      continue;
    links[i].next = head;
    links[i].cell = cells + 4 * id + i;
    links[i].weight = (int)i - 2;
    head = &links[i];
  }
  totals[id] = walk(head);
}
