// Merges each pair of bounding boxes and clips the result to a constant window.
struct Range {
  int low, high;
};

struct Box {
  struct Range axis[2];
};

struct Node {
  struct Box children[2];
  struct Box bounds;
  uchar empty;
};

// Réunion de deux intervalles fermés.
struct Range merge(__global const struct Range *a, __global const struct Range *b) {
  struct Range both = {min(a->low, b->low), max(a->high, b->high)};
  return both;
}

// Découpe à la fenêtre ; le résultat peut être vide.
void clip(__private struct Range *range, __constant struct Range *window) {
  range->low = max(range->low, window->low);
  range->high = min(range->high, window->high);
}

__global struct Box *child(__global struct Node *node, int which) {
  return &node->children[which & 1];
}

__kernel void refit_boxes(__global struct Node *nodes, __constant struct Box *window) {
  __global struct Node *node = &nodes[get_global_id(0)];
  struct Box box;
  bool empty = false;
  for (int d = 0; d < 2; d++) {
    box.axis[d] = merge(&child(node, 0)->axis[d], &child(node, 1)->axis[d]);
    clip(&box.axis[d], &window->axis[d]);
    empty = empty || box.axis[d].low > box.axis[d].high;
  }
  node->bounds = box;
  node->empty = empty;
}
