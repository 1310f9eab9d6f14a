// Sends a load or a store through a function that returns its reference. A template deduces the
// address space; a plain function loses it to the generic one.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p = 1; }
// after:  template <class T> T &same1(T &x) { return x; }
//   kernel void k(global int *p) { same1(*p) = 1; }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool access_through_reference(Mutation& m) {
  const Node* object = m.pick(is_bindable);
  if (object == nullptr) return false;
  const std::string name = m.fresh("same");
  const bool is_plain = converts_to_generic(m, object->type->space) && m.random.chance(0.5);
  const std::string type =
      is_plain ? (object->type->is_const ? "const " : "") + object->type->name : "T";
  m.declare_above(*object, fmt::format("{0}{1}{2} &{3}({2} &x) {{ return x; }}",
                                       is_plain ? "" : "template <class T> ", inlining_attribute(m),
                                       type, name));
  m.wrap(*object, name + "(", ")");
  return true;
}

}  // namespace clstress::cxx
