// Loads or stores through a pointer that was cast, by way of an integer, to another address space.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  kernel void k(global int *p) { ((__local int *)(size_t)p)[0] = 1; }
#include "mutators/families/address_space/qualifiers.hpp"

namespace clstress::address_space {

bool launder_address_space(Mutation& m) {
  const Node* pointer = m.pick(is_dereferenced_pointer);
  if (pointer == nullptr) return false;
  std::vector spaces{Space::private_, Space::global, Space::local};
  if (access_through(*pointer)->is_read) spaces.push_back(Space::constant);
  std::erase(spaces, *pointee_space(*pointer));
  const std::string type = pointer_into(m.random.pick(spaces), *pointer->type->element);
  m.wrap(*pointer, fmt::format("(({})({})", type, m.one_of({"size_t", "intptr_t"})), ")");
  return true;
}

}  // namespace clstress::address_space
