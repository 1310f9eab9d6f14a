// Drops, changes or adds the address space in a pointer cast, adding the cast if need be.
//
// before: kernel void k(global int *p) { *(global char *)p = 0; }
// after:  kernel void k(global int *p) { *(char *)p = 0; }
#include "mutators/families/address_space/qualifiers.hpp"

namespace clstress::address_space {

bool wrong_cast_space(Mutation& m) {
  const Node* cast = m.pick(Kind::cast, [](const Node& node) {
    return node.type->kind == TypeKind::pointer && pointee_space(node[0]);
  });
  if (cast != nullptr && m.random.chance(0.6)) return give_wrong_space(m, {cast}, (*cast)[0]);
  const Node* pointer = m.pick(is_dereferenced_pointer);
  if (pointer == nullptr) return false;
  const Space wrong = wrong_space_for(m, *pointee_space(*pointer));
  m.wrap(*pointer, fmt::format("(({})", pointer_into(wrong, *pointer->type->element)), ")");
  return true;
}

}  // namespace clstress::address_space
