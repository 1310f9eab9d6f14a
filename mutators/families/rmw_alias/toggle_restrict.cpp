// Adds `restrict` to a pointer, or removes it.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  kernel void k(global int *restrict p) { p[0] = 1; }
#include "language/memory.hpp"
#include "mutators/mutation.hpp"

namespace clstress::rmw_alias {

bool toggle_restrict(Mutation& m) {
  if (m.program.is_cxx) return false;  // It has no such keyword.
  const Node* pointer = m.pick([](const Node& node) {
    return (node.kind == Kind::parameter || node.kind == Kind::variable) && !node.uses.empty() &&
           node.type->kind == TypeKind::pointer && node.type->element->kind != TypeKind::pointer &&
           !shares_declaration(node);
  });
  if (pointer == nullptr) return false;
  const Range type = pointer->type_range;
  if (pointer->type->is_restrict) {
    const std::optional<Range> word = find_token(m.program, type, {"restrict", "__restrict"});
    if (word) m.replace(*word, "");
    return word.has_value();
  }
  // Without a star it may be an array parameter, whose elements cannot be restrict.
  if (!find_token(m.program, type, {"*"})) return false;
  m.insert(pointer->name_range.begin, "restrict ");
  return true;
}

}  // namespace clstress::rmw_alias
