// Adds an object whose destructor changes a variable, on every path that leaves its block.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p, int n) { *p = n; }
// after:  struct Exit1 { __private int &count; ~Exit1() { count ^= 1; } };
//   kernel void k(global int *p, int n) { Exit1 exit1{n}; *p = n; }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool count_by_destructor(Mutation& m) {
  // No jump may pass the start of an object's life.
  const Node* place = m.pick([](const Node& node) {
    return is_place_outside_blocks(node) && !any_within(*node.parent, [](const Node& inner) {
             return inner.kind == Kind::label || inner.kind == Kind::case_ ||
                    inner.kind == Kind::default_;
           });
  });
  if (place == nullptr) return false;
  const Node* variable = m.pick_visible(*place, [&](const Node& node) {
    return node.type->kind == TypeKind::integer && node.type->space == Space::private_ &&
           !node.type->is_volatile && is_initialised(node) && is_assignable_at(node, *place);
  });
  if (variable == nullptr) return false;
  const std::string name = m.fresh("Exit");
  const std::string object = m.fresh("exit");
  const std::string change = m.one_of({"^= 1", "|= 2", ">>= 1"});
  m.declare_above(
      *place,
      fmt::format("struct {0} {{\n  __private {1} &count;\n  {2}~{0}() {{ count {3}; }}\n}};", name,
                  variable->type->name, inlining_attribute(m), change));
  m.insert_before(*place, fmt::format("{} {}{{{}}};", name, object, variable->name));
  return true;
}

}  // namespace clstress::cxx
