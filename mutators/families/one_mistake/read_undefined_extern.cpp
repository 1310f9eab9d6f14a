// Adds to a value some extern data that is defined nowhere.
//
// before: kernel void k(global int *p) { p[0] = p[1]; }
// after:  extern __constant int bias1; kernel void k(global int *p) { p[0] = (p[1] + bias1); }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool read_undefined_extern(Mutation& m) {
  const Node* value = m.pick(is_loaded_number);
  if (value == nullptr || !m.require_version(120)) return false;
  const std::string name = m.fresh("bias");
  const std::string bounds = m.one_of({"", "[]", "[4]"});
  m.declare_above(*value,
                  fmt::format("extern __constant {} {}{};", value->type->name, name, bounds));
  // The cast undoes the promotion of a narrow scalar, which could pick another overload.
  const bool is_promoted = value->type->is_scalar() && value->type->bytes < 4;
  m.wrap(*value, is_promoted ? fmt::format("({})(", value->type->name) : "(",
         fmt::format(" + {}{})", name, bounds.empty() ? "" : "[1]"));
  return true;
}

}  // namespace clstress::one_mistake
