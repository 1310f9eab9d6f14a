// Passes a value through a function that is declared but defined nowhere.
//
// before: kernel void k(global int *p) { p[0] = p[1]; }
// after:  int adjust1(int); kernel void k(global int *p) { p[0] = adjust1(p[1]); }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool call_undefined_function(Mutation& m) {
  const Node* value = m.pick(is_loaded_number);
  if (value == nullptr) return false;
  const std::string name = m.fresh("adjust");
  m.declare_above(*value, fmt::format("{0} {1}({0});", value->type->name, name));
  m.wrap(*value, name + "(", ")");
  return true;
}

}  // namespace clstress::one_mistake
