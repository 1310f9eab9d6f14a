// Moves particles under the pull of their neighbours, staged in local memory.
typedef struct {
  float2 position;
  float2 velocity;
} State;

typedef struct {
  State state;
  float mass;
  uint age;
} Particle;

typedef struct {
  float2 gravity;
  float softening;
} World;

// Accélération due à une voisine, adoucie près de zéro.
float2 pull(local const Particle *other, global const State *self, constant World *world) {
  float2 gap = other->state.position - self->position;
  return gap * other->mass / (dot(gap, gap) + fabs(world->softening) + 0.01f);
}

State advance(global const State *state, float2 acceleration, float step) {
  State next = *state;
  next.velocity += acceleration * step;
  next.position += next.velocity * step;
  return next;
}

kernel void move_particles(global Particle *particles, constant World *world, local Particle *tile,
                           float step) {
  global Particle *self = particles + get_global_id(0);
  size_t count = min((uint)get_local_size(0), 64u);
  if (get_local_id(0) < count)
    tile[get_local_id(0)] = *self;
  barrier(CLK_LOCAL_MEM_FENCE);
  float2 acceleration = world->gravity;
  for (size_t i = 0; i < count; i++) {
    acceleration += pull(&tile[i], &self->state, world);
  }
  self->state = advance(&self->state, acceleration, step);
  self->age++;
}
