// Finds the nearest triangle along each ray, and tallies the hits under a lock.
typedef struct {
  float x, y, z;
} Point;

typedef struct {
  Point origin;
  Point direction;
} Ray;

typedef struct {
  Point corner[3];
  int material;
} Triangle;

typedef struct {
  Triangle faces[4];
  float horizon;
} Scene;

// Arête orientée, du sommet « from » au sommet « to ».
Point edge(__constant Point *from, __constant Point *to) {
  Point result = {to->x - from->x, to->y - from->y, to->z - from->z};
  return result;
}

Point offset(__constant Point *from, __global const Point *to) {
  Point result = {to->x - from->x, to->y - from->y, to->z - from->z};
  return result;
}

// Produit vectoriel ; les opérandes sont déjà en mémoire privée.
Point outer(const Point *a, const Point *b) {
  Point result = {a->y * b->z - a->z * b->y, a->z * b->x - a->x * b->z, a->x * b->y - a->y * b->x};
  return result;
}

float inner(Point a, Point b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

float intersect(__global const Ray *ray, __constant Triangle *face) {
  Point direction = ray->direction;
  Point first = edge(&face->corner[0], &face->corner[1]);
  Point second = edge(&face->corner[0], &face->corner[2]);
  Point p = outer(&direction, &second);
  float determinant = inner(first, p);
  if (fabs(determinant) < 1e-6f) // Rayon parallèle à la face.
    return MAXFLOAT;
  Point start = offset(&face->corner[0], &ray->origin);
  Point q = outer(&start, &first);
  float u = inner(start, p) / determinant;
  float v = inner(direction, q) / determinant;
  return (u < 0.0f || v < 0.0f || u + v > 1.0f) ? MAXFLOAT : inner(second, q) / determinant;
}

__kernel void nearest_triangle(__global const Ray *rays, __constant Scene *scene,
                               __global float *depths, volatile __global int *lock,
                               volatile __global uint *tally) {
  size_t id = get_global_id(0);
  float nearest = scene->horizon;
  for (int i = 0; i < 4; i++) {
    float t = intersect(&rays[id], &scene->faces[i]);
    if (t > 0.0f && t < nearest)
      nearest = t;
  }
  depths[id] = nearest;

  // Le verrou est relâché dans l'itération où il est pris, et l'attente est bornée.
  for (int attempt = 0; attempt < 64; attempt++) {
    if (atomic_xchg(lock, 1) == 0) {
      atomic_add(tally, nearest < scene->horizon ? 1u : 0u);
      atomic_xchg(lock, 0);
      break;
    }
  }
}
