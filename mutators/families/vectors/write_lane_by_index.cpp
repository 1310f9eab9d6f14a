// Writes a lane chosen at run time, through a union or a pointer to the elements.
//
// before: kernel void k(global int *p, uint n) { *p = 1; }
// after:  kernel void k(global int *p, uint n) { uint3 lanes1 = ((uint3)(n)); ((uint *)&lanes1)[(n
//   % 3u)] = 0u; { uint3 lanes2 = lanes1;
//   p[get_global_id(0)] += ((int)(lanes2.s0 + lanes2.s1 + lanes2.s2)); } *p = 1; }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool write_lane_by_index(Mutation& m) {
  const Node* place = m.pick(is_place_outside_blocks);
  if (place == nullptr) return false;
  const Numeric type = any_vector(m);
  const std::string element = type.scalar().name();
  const std::string name = m.fresh("lanes");
  const std::string start = value_of(m, type, *place);
  const bool in_union = m.random.chance(0.5);
  const std::string declaration =
      in_union ? fmt::format("union {{ {} whole; {} each[{}]; }} {} = {{{}}};", type.name(),
                             element, type.width, name, start)
               : fmt::format("{} {} = {};", type.name(), name, start);
  const std::string array = in_union ? name + ".each" : fmt::format("(({} *)&{})", element, name);
  const std::string index = index_below(m, type.width, *place);
  const std::string lane = constant_of(m, type.scalar());
  const std::string use = keep_alive(m, in_union ? name + ".whole" : name, type, *place);
  m.insert_before(*place,
                  fmt::format("{}\n{}[{}] = {};\n{}", declaration, array, index, lane, use));
  return true;
}

}  // namespace clstress::vectors
