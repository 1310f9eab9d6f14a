// Updates a float or narrow lanes atomically, in a loop around cmpxchg.
//
// before: kernel void k(global int *p, float x) { *p = 1; }
// after:  kernel void k(global int *p, float x) { int seen1 = *p, assumed1; do { assumed1 = seen1;
//   seen1 = atomic_cmpxchg(p, assumed1, as_int(as_float(assumed1) * x)); } while (seen1 !=
//   assumed1); *p = 1; }
#include "mutators/families/atomics/atomic_objects.hpp"

namespace clstress::atomics {

bool retry_compare_exchange(Mutation& m) {
  const Node* place = m.pick(is_place_outside_blocks);
  if (place == nullptr) return false;
  const Numeric word = atomic_integer(m);
  const auto cell = shared_atomic_object(m, word, *place);
  if (!cell) return false;
  Numeric view = any_scalar(m);
  if (view.bits > word.bits) view = float_type;
  view.width = word.bits / view.bits;
  const std::string seen = m.fresh("seen");
  const std::string assumed = m.fresh("assumed");
  const std::string operation = m.one_of({"+", "-", "*"});
  const std::string updated = fmt::format("as_{}(as_{}({}) {} {})", word.name(), view.name(),
                                          assumed, operation, value_of(m, view, *place));
  m.insert_before(*place, fmt::format("{0} {1} = *{3}, {2};\ndo {{\n{2} = {1};\n"
                                      "{1} = {4}({3}, {2}, {5});\n}} while ({1} != {2});",
                                      word.name(), seen, assumed, cell->address,
                                      cell->function("cmpxchg"), updated));
  return true;
}

}  // namespace clstress::atomics
