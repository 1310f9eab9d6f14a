// Gets the address of an element from a helper that returns a qualified pointer.
//
// before: kernel void k(global int *p) { p[2] = 1; }
// after:  __global int *element1(__global int *base1, int index1) { return base1 + index1; }
//   kernel void k(global int *p) { (*element1(p, 2)) = 1; }
#include "mutators/families/address_space/qualifiers.hpp"

namespace clstress::address_space {

bool pointer_from_helper(Mutation& m) {
  const Node* access = m.pick(Kind::subscript, [](const Node& node) {
    return node[0].editable && node[1].editable && node[1].type->kind == TypeKind::integer &&
           node[1].name != "," && is_dereferenced_pointer(node[0]);
  });
  if (access == nullptr) return false;
  const Node& pointer = (*access)[0];
  const Node& position = (*access)[1];
  const std::string helper = m.fresh("element");
  const std::string base = m.fresh("base");
  const std::string index = m.fresh("index");
  const std::string attribute = m.one_of({"", "__attribute__((noinline)) "});
  m.declare_above(*access,
                  fmt::format("{}{}({}, {} {}) {{ return {} + {}; }}", attribute,
                              pointer_type_of(pointer, helper), pointer_type_of(pointer, base),
                              position.type->name, index, base, index));
  m.replace(*access, fmt::format("(*{}({}, {}))", helper, m.text(pointer), m.text(position)));
  return true;
}

}  // namespace clstress::address_space
