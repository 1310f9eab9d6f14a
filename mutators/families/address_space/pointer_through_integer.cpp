// Casts a pointer to an integer, works on that, and casts it back.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  kernel void k(global int *p) { ((__global int *)((size_t)p & ~(size_t)3))[0] = 1; }
#include "mutators/families/address_space/qualifiers.hpp"
#include "mutators/synthesis.hpp"

namespace clstress::address_space {

bool pointer_through_integer(Mutation& m) {
  const Node* pointer = m.pick(is_dereferenced_pointer);
  const Node* place = pointer == nullptr ? nullptr : enclosing_statement(*pointer);
  if (place == nullptr) return false;
  const std::string integer = m.one_of({"size_t", "uintptr_t", "intptr_t", "ulong"});
  std::string arithmetic;
  if (is_place(*place) && m.random.chance(0.5)) {
    arithmetic = fmt::format(" + ({} & 1) * sizeof({})", value_of(m, uint_type, *place),
                             pointer->type->element->name);
  } else if (m.random.chance(0.7)) {
    arithmetic = fmt::format(" & ~({}){}", integer, m.random.pick({1, 3, 15}));
  }
  m.wrap(*pointer, fmt::format("(({})(({})", pointer_type_of(*pointer), integer),
         arithmetic + "))");
  return true;
}

}  // namespace clstress::address_space
