// Names a variable with a word that is an identifier in C but reserved in OpenCL C.
//
// before: kernel void k(global int *p) { int n = p[1]; p[0] = n; }
// after:  kernel void k(global int *p) { int local = p[1]; p[0] = local; }
#include "mutators/families/one_mistake/predicates.hpp"

namespace clstress::one_mistake {

bool keyword_as_name(Mutation& m) {
  const Node* variable =
      m.pick([](const Node& node) { return is_plain_variable(node) && !node.uses.empty(); });
  if (variable == nullptr) return false;
  const std::string word = m.one_of({"local", "global", "constant", "private", "kernel", "half"});
  m.replace(variable->name_range, word);
  for (const Node* use : variable->uses) m.replace(*use, word);
  return true;
}

}  // namespace clstress::one_mistake
