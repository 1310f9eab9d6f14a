// Leaves a store to the destructor of an object that holds a reference to its target.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p = 1; }
// after:  template <class T, class V> struct Writer1 { T &target; V value;
//     ~Writer1() { target = value; } };
//   kernel void k(global int *p) { { Writer1<__global int, int> writer1{*p, int(1)}; } }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool store_in_destructor(Mutation& m) {
  const Node* statement = m.pick_place([](const Node& node) {
    if (node.kind != Kind::expression_statement || node[0].kind != Kind::assignment) return false;
    const Node& target = node[0][0];
    const Node& value = node[0][1];
    return node[0].name == "=" && is_bindable(target) && target.editable && value.editable &&
           !target.has_side_effects && !value.has_side_effects && numeric_of(*value.type) &&
           value.kind != Kind::initialiser_list;
  });
  if (statement == nullptr) return false;
  const Node& target = (*statement)[0][0];
  const std::string name = m.fresh("Writer");
  const std::string object = m.fresh("writer");
  m.declare_above(
      *statement,
      fmt::format("template <class T, class V> struct {0} {{\n  T &target;\n  V value;\n"
                  "  {1}~{0}() {{ target = value; }}\n}};",
                  name, inlining_attribute(m)));
  m.replace_statement(*statement, fmt::format("{{ {0}<{1}, {2}> {3}{{{4}, {2}({5})}}; }}", name,
                                              spell(*target.type), target.type->name, object,
                                              m.text(target), m.text((*statement)[0][1])));
  return true;
}

}  // namespace clstress::cxx
