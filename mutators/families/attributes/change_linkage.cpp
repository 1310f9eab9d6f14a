// Makes a function static or static inline.
//
// before: int f(int a) { return a; } kernel void k(global int *p) { *p = f(1); }
// after:  static inline int f(int a) { return a; } kernel void k(global int *p) { *p = f(1); }
#include "core/text.hpp"
#include "mutators/mutation.hpp"

namespace clstress::attributes {

bool change_linkage(Mutation& m) {
  const Node* function = m.pick(Kind::function, [&](const Node& node) {
    return body_of(node) != nullptr && !node.is_kernel && !node.is_static && !node.is_inline &&
           !contains(m.text(Range{node.range.begin, node.list_range.begin}), "extern");
  });
  if (function == nullptr || m.version() < 120) return false;
  const std::string linkage = m.one_of({"static ", "static inline "});
  for (const Node* declaration : declarations_of(*function)) {
    if (!declaration->editable) return false;
    m.insert(declaration->range.begin, linkage);
  }
  return true;
}

}  // namespace clstress::attributes
