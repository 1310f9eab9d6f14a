// Calls a maths function by its name in C or CUDA.
//
// before: kernel void k(global float *p) { p[0] = sqrt(p[1]); }
// after:  kernel void k(global float *p) { p[0] = sqrtf(p[1]); }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool c_library_name(Mutation& m) {
  const Node* call = m.pick(Kind::call, [](const Node& node) {
    return node.target == nullptr && node.type->name == "float" && !node.children.empty() &&
           node[0].type->name == "float" && node.name.find('_') == std::string::npos;
  });
  if (call == nullptr) return false;
  m.replace(call->name_range, m.one_of({"", "__"}) + call->name + "f");
  return true;
}

}  // namespace clstress::one_mistake
