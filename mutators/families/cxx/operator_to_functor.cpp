// Moves an operation on integers into the call operator of a class template, or a generic lambda.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p = p[1] + p[2]; }
// after:  template <class T> struct Apply1 {
//     auto operator()(const T &a, const T &b) const { return a + b; } };
//   kernel void k(global int *p) { *p = Apply1<int>()(int(p[1]), int(p[2])); }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool operator_to_functor(Mutation& m) {
  const Node* operation = pick_operand(m, [](const Node& node) {
    if (node.kind != Kind::binary || node.name == "&&" || node.name == "||") return false;
    const std::optional<Numeric> operands = numeric_of(*node[0].converted);
    return operands && !operands->is_float() && node[0].editable && node[1].editable &&
           node[0].converted->name == node[1].converted->name;
  });
  if (operation == nullptr) return false;
  const std::string& type = (*operation)[0].converted->name;
  std::string functor = fmt::format("[](auto a, auto b) {{ return a {} b; }}", operation->name);
  if (m.random.chance(0.7)) {
    const std::string name = m.fresh("Apply");
    m.declare_above(*operation,
                    fmt::format("template <class T> struct {} {{\n  {}auto operator()(const T &a, "
                                "const T &b) const {{ return a {} b; }}\n}};",
                                name, inlining_attribute(m), operation->name));
    functor = fmt::format("{}<{}>()", name, type);
  } else {
    functor = "(" + functor + ")";
  }
  m.replace(*operation, fmt::format("{0}({1}({2}), {1}({3}))", functor, type,
                                    m.text((*operation)[0]), m.text((*operation)[1])));
  return true;
}

}  // namespace clstress::cxx
