// Writes "." for "->", or the reverse.
//
// before: struct s { int a; }; kernel void k(global struct s *p) { p->a = 1; }
// after:  struct s { int a; }; kernel void k(global struct s *p) { p.a = 1; }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool dot_for_arrow(Mutation& m) {
  const Node* member = m.pick(Kind::member, [](const Node& node) { return node[0].editable; });
  if (member == nullptr) return false;
  m.replace(Range{(*member)[0].range.end, member->range.end},
            (member->is_arrow ? "." : "->") + member->name);
  return true;
}

}  // namespace clstress::one_mistake
