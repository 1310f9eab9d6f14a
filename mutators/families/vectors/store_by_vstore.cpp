// Turns the store of an element into a vstore of several.
//
// before: kernel void k(global int *p, int x) { p[1] = x; }
// after:  kernel void k(global int *p, int x) { vstore2((((int2)(x)) + (int2)(0, 1)), 0, &p[1]); }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool store_by_vstore(Mutation& m) {
  const Node* place = m.pick([](const Node& node) {
    return is_plain_store(node) && is_scalar_element(node[0][0]) && numeric_of(*node[0][1].type);
  });
  if (place == nullptr) return false;
  const Node& element = (*place)[0][0];
  const Node& value = (*place)[0][1];
  if (!enable_type(m, numeric_type(value))) return false;
  const Vector vector = as_vector(m, value);
  const Numeric type = numeric_type(element).with_width(vector.type.width);
  const std::string offset = m.random.chance(0.3) ? "0" : index_below(m, 4, *place);
  m.replace_statement(
      *place, fmt::format("vstore{}({}, {}, &{});", type.width,
                          convert(vector.text, vector.type, type), offset, m.text(element)));
  return true;
}

}  // namespace clstress::vectors
