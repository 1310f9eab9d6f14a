// Makes what a pointer points to volatile, or no longer so.
//
// before: kernel void k(global int *p) { p[0] += 1; }
// after:  kernel void k(volatile global int *p) { p[0] += 1; }
#include "language/memory.hpp"
#include "mutators/synthesis.hpp"

namespace clstress::rmw_alias {

bool toggle_volatile(Mutation& m) {
  // No conversion may discard the qualifier: a pointer that gains it is never passed on, and one
  // that loses it comes straight from the host.
  const Node* pointer = m.pick([](const Node& node) {
    if (node.kind != Kind::parameter && node.kind != Kind::variable) return false;
    if (node.type->kind != TypeKind::pointer || node.uses.empty()) return false;
    const Type& element = *node.type->element;
    if (element.is_volatile) return is_entry_kernel(*node.parent);
    return element.kind != TypeKind::pointer && !shares_declaration(node) &&
           std::ranges::all_of(node.uses, [](const Node* use) { return access_through(*use); });
  });
  if (pointer == nullptr || !find_token(m.program, pointer->type_range, {"*"})) return false;
  const Node& owner = *pointer->parent;
  if (owner.kind == Kind::block_literal) return false;
  if (owner.kind == Kind::function && declarations_of(owner).size() > 1) return false;
  if (!pointer->type->element->is_volatile) {
    m.insert(pointer->type_range.begin, "volatile ");
    return true;
  }
  const std::optional<Range> word = find_token(m.program, pointer->type_range, {"volatile"});
  if (word) m.replace(*word, "");
  return word.has_value();
}

}  // namespace clstress::rmw_alias
