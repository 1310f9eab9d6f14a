// Takes an address to the generic space and back, with addrspace_cast.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p = 1; }
// after:  kernel void k(global int *p) {
//   (*addrspace_cast<__global int *>(addrspace_cast<int *>(&*p))) = 1; }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool cast_address_space(Mutation& m) {
  const Node* object = m.pick([&](const Node& node) {
    return is_bindable(node) && node.type->space != Space::generic &&
           converts_to_generic(m, node.type->space);
  });
  if (object == nullptr) return false;
  const Type& type = *object->type;
  m.wrap(*object,
         fmt::format("(*addrspace_cast<{0}{1}{2} *>(addrspace_cast<{0}{2} *>(&",
                     type.is_const ? "const " : "",
                     type.space == Space::private_ ? "__private " : space_prefix(type.space),
                     type.name),
         ")))");
  return true;
}

}  // namespace clstress::cxx
