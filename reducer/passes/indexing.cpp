// int a[4]; a[i] = *p;  ->  int a; a = p;
// An array or pointer that is only ever indexed becomes its element.
#include "language/spelling.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

bool is_indexed(const Node* use) {
  const Node& user = *use->parent;
  return use->editable && user.editable && &user[0] == use &&
         (user.kind == Kind::subscript || (user.kind == Kind::unary && user.name == "*"));
}

}  // namespace

Opportunities indexing(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    const bool is_object = node.kind == Kind::variable || node.kind == Kind::field ||
                           (node.kind == Kind::parameter && node.parent->is_kernel);
    if (!is_object || !node.editable || node.uses.empty() || shares_declaration(node)) continue;
    const Type& type = *node.type;
    const bool is_array = type.kind == TypeKind::array;
    if ((!is_array && type.kind != TypeKind::pointer) || !can_spell(type) ||
        !std::ranges::all_of(node.uses, is_indexed)) {
      continue;
    }
    const std::string element =
        declare(is_array ? *type.element : unqualified(*type.element), node.name);
    Opportunity change{{replace(node.range, element + (node.children.empty() ? "" : " = {0}"))},
                       node.range};
    EditedRanges edited;
    for (const Node* use : node.uses) {
      const std::vector<Edit> edits = keep_only(use->parent->range, use->range);
      if (edited.overlaps(edits)) continue;
      edited.add(edits);
      change.edits.insert(change.edits.end(), edits.begin(), edits.end());
    }
    found.push_back(std::move(change));
  }
  return found;
}

}  // namespace clstress::passes
