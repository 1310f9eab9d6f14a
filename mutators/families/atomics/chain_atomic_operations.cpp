// Adds OpenCL C 1.x atomics, each of which takes the result of the last.
//
// before: kernel void k(global int *p, int x) { *p = 1; }
// after:  kernel void k(global int *p, int x) { p[get_global_id(0)] += atomic_add(p, x); *p = 1; }
#include "mutators/families/atomics/atomic_objects.hpp"

namespace clstress::atomics {

bool chain_atomic_operations(Mutation& m) {
  const Node* place = m.pick(is_place_outside_blocks);
  if (place == nullptr) return false;
  const Numeric type = m.random.chance(0.1) ? float_type : atomic_integer(m);
  const auto cell = shared_atomic_object(m, type, *place);
  if (!cell) return false;
  std::string value = m.random.chance(0.7) ? value_of(m, type, *place) : constant_of(m, type);
  for (int count = m.random.pick({1, 1, 2, 3}); count > 0; --count) {
    const std::string operation =
        type.is_float()
            ? "xchg"
            : m.one_of({"add", "sub", "xchg", "min", "max", "and", "or", "xor", "cmpxchg"});
    if (operation == "cmpxchg") value += ", " + constant_of(m, type);
    value = fmt::format("{}({}, {})", cell->function(operation), cell->address, value);
  }
  // Back ends have other instructions for an atomic whose result is not used.
  m.insert_before(*place, m.random.chance(0.3) ? value + ";" : keep_alive(m, value, type, *place));
  return true;
}

}  // namespace clstress::atomics
