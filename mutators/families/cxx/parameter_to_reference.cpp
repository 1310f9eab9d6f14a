// Makes a helper take a number by a reference to const, so that its callers make temporaries.
//
// options: -cl-std=CLC++
// before: int f(int a) { return a; } kernel void k(global int *p) { *p = f(1); }
// after:  int f(const int &a) { return a; } kernel void k(global int *p) { *p = f(1); }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool parameter_to_reference(Mutation& m) {
  if (!converts_to_generic(m, Space::private_)) return false;
  const Node* parameter = m.pick(Kind::parameter, [](const Node& node) {
    const Node& function = *node.parent;
    return function.kind == Kind::function && !function.is_kernel && body_of(function) != nullptr &&
           declarations_of(function).size() <= 1 && numeric_of(*node.type) && !is_modified(node);
  });
  if (parameter == nullptr) return false;
  m.replace(parameter->type_range, fmt::format("const {} &", parameter->type->name));
  return true;
}

}  // namespace clstress::cxx
