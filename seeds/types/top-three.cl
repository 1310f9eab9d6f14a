// Keeps the three best candidates, copying whole structs as it sorts.
struct Candidate {
  float score;
  struct {
    ushort index;
    char flags[3];
  } source;
};

struct Podium {
  struct Candidate places[3];
};

struct Podium with_candidate(struct Podium podium, struct Candidate entrant) {
  for (int i = 0; i < 3; i++) {
    if (entrant.score > podium.places[i].score) {
      struct Candidate displaced = podium.places[i];
      podium.places[i] = entrant;
      entrant = displaced;
    }
  }
  return podium;
}

kernel void top_three(global const float *scores, global struct Podium *podiums, float bonus) {
  size_t id = get_global_id(0);
  struct Podium podium = podiums[id];
  for (ushort i = 0; i < 5; i++) {
    podium = with_candidate(podium, (struct Candidate){scores[5 * id + i] + bonus * i, {i, {1}}});
  }
  podiums[id] = podium;
}
