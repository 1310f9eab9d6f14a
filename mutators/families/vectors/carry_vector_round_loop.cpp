// Adds a vector whose lanes move and change in each iteration of a loop.
//
// before: kernel void k(global int4 *p, int4 v, int n) { while (n--) *p = 1; }
// after:  kernel void k(global int4 *p, int4 v, int n) { float2 carried1 = convert_float2(v.s01);
//   while (n--) { carried1 = carried1.s01 * ((float2)(((float)n))); *p = 1; }
//   p[get_global_id(0)] += convert_int4(carried1.s0101); }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool carry_vector_round_loop(Mutation& m) {
  const Node* loop = m.pick([](const Node& node) {
    return node.is_loop() && is_place_outside_blocks(node) && is_place(*body_of(node));
  });
  if (loop == nullptr) return false;
  const Node& body = *body_of(*loop);
  const Numeric type = any_vector(m);
  const std::string name = m.fresh("carried");
  m.insert_before(*loop, fmt::format("{} {} = {};", type.name(), name, value_of(m, type, *loop)));
  const std::string moved = selector(m, type.width, shuffled_lanes(m, type.width));
  const std::string operation = any_lane_operator(m, type);
  m.insert_before(
      body, fmt::format("{0} = {0}{1} {2} {3};", name, moved, operation, value_of(m, type, body)));
  m.insert_after(*loop, keep_alive(m, name, type, *loop));
  return true;
}

}  // namespace clstress::vectors
