// Moves a statement into a lambda that captures by reference, and calls that.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p = 1; }
// after:  kernel void k(global int *p) { auto step1 = [&]() { *p = 1; }; step1(); }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool statement_to_lambda(Mutation& m) {
  const Node* statement = m.pick(is_nestable);
  if (statement == nullptr) return false;
  const std::string name = m.fresh("step");
  const bool is_generic = m.random.chance(0.3);
  m.replace_statement(*statement, fmt::format("auto {0} = [&]({1}) {2}{{ {3} }};\n{0}({4});", name,
                                              is_generic ? "auto" : "", inlining_attribute(m),
                                              m.text(*statement), is_generic ? "0" : ""));
  return true;
}

}  // namespace clstress::cxx
