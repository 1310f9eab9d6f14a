// Reinterprets a value as a type of another size.
//
// before: kernel void k(global int *p, char c) { p[0] = c; }
// after:  kernel void k(global int *p, char c) { p[0] = as_int(c); }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool reinterpret_wrong_size(Mutation& m) {
  const Node* value = m.pick(is_loaded_number);
  if (value == nullptr) return false;
  Numeric other = *numeric_of(*value->type);
  if (other.is_float()) other.kind = ScalarKind::unsigned_integer;
  other.bits = other.bits == 32 ? m.random.pick({8U, 16U, 64U}) : 32;
  m.wrap(*value, fmt::format("as_{}(", other.name()), ")");
  return true;
}

}  // namespace clstress::one_mistake
