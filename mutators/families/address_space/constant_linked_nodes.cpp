// Adds __constant structs that point at each other, as a list or a ring, and walks them.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  struct link1 { int value1; __constant struct link1 *next1; };
//   __constant struct link1 node1 = {0, 0};
//   kernel void k(global int *p) {
//     __constant struct link1 *cursor1 = &node1;
//     for (uint steps1 = ((uint)p[get_global_id(0)]) & 7; steps1 && cursor1->next1; --steps1)
//       cursor1 = cursor1->next1;
//     p[get_global_id(0)] += cursor1->value1;
//     p[0] = 1;
//   }
#include "mutators/synthesis.hpp"

namespace clstress::address_space {

bool constant_linked_nodes(Mutation& m) {
  const Node* place = m.pick_place();
  if (place == nullptr) return false;
  const Numeric type = any_scalar(m);
  const std::string tag = m.fresh("link");
  const std::string value = m.fresh("value");
  const std::string next = m.fresh("next");
  const std::string node_type = "__constant struct " + tag;
  std::string declarations =
      fmt::format("struct {} {{ {} {}; {} *{}; }};", tag, type.name(), value, node_type, next);

  // The last node comes first, and ends the list or points at itself.
  std::string head;
  const bool cyclic = m.random.chance(0.5);
  for (int nodes = m.random.between(1, 4); nodes > 0; --nodes) {
    const std::string name = m.fresh("node");
    std::string successor = "&" + (head.empty() ? name : head);
    if (head.empty() && !cyclic) successor = "0";
    declarations +=
        fmt::format("\n{} {} = {{{}, {}}};", node_type, name, constant_of(m, type), successor);
    head = name;
  }
  m.declare_above(*place, declarations);

  const std::string cursor = m.fresh("cursor");
  const std::string steps = m.fresh("steps");
  const std::string walk = fmt::format(
      "{0} *{1} = &{2};\nfor (uint {3} = {4} & 7; {3} && {1}->{5}; --{3}) {1} = {1}->{5};\n",
      node_type, cursor, head, steps, value_of(m, uint_type, *place), next);
  m.insert_before(*place, walk + keep_alive(m, cursor + "->" + value, type, *place));
  return true;
}

}  // namespace clstress::address_space
