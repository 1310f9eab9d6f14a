// Diffuses heat around a ring, swapping two local buffers at each step.
float relax(local const float *ring, uint at, uint size, float rate) {
  float before = ring[at ? at - 1 : size - 1];
  float after = ring[at + 1 < size ? at + 1 : 0];
  return ring[at] + rate * (before + after - 2.0f * ring[at]);
}

kernel void diffuse(global float *heat, local float *front, local float *back, float rate,
                    uint steps) {
  uint lid = get_local_id(0);
  front[lid] = heat[get_global_id(0)] + (lid == 0);
  for (uint i = 0; i < 2u + (steps & 7u); i++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    back[lid] = relax(front, lid, get_local_size(0), 0.25f * rate);
    local float *old = front;
    front = back;
    back = old;
  }
  heat[get_global_id(0)] = front[lid];
}
