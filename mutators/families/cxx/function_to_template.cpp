// Makes a helper a template, whose parameter is the type of one of its variables.
//
// options: -cl-std=CLC++
// before: int f(int a) { int b = a; return b; } kernel void k(global int *p) { *p = f(1); }
// after:  template <class Type1 = int> int f(int a) { Type1 b = a; return b; }
//   kernel void k(global int *p) { *p = f(1); }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool function_to_template(Mutation& m) {
  const Node* variable = m.pick(Kind::variable, [](const Node& node) {
    const Node& function = top_level_of(node);
    return function.kind == Kind::function && !function.is_kernel && !function.is_cxx &&
           function.editable && declarations_of(function).size() == 1 && numeric_of(*node.type) &&
           node.type->space == Space::private_ && !node.type->is_volatile &&
           !shares_declaration(node);
  });
  if (variable == nullptr) return false;
  const std::string type = m.fresh("Type");
  m.wrap(top_level_of(*variable),
         fmt::format("template <class {} = {}>\n", type, variable->type->name), "");
  m.replace(variable->type_range, (variable->type->is_const ? "const " : "") + type + " ");
  return true;
}

}  // namespace clstress::cxx
