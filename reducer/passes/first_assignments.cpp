// int t; ... t = f();  ->  ... int t = f();
// Also for a kernel's parameter that is assigned before it is read.
#include "language/spelling.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities first_assignments(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    const bool is_argument = node.kind == Kind::parameter && node.parent->is_kernel &&
                             all_editable(parameters_of(*node.parent));
    if ((node.kind != Kind::variable && !is_argument) || !node.editable || node.uses.empty() ||
        !node.parent->editable || !can_spell(*node.type) || node.type->space != Space::private_) {
      continue;
    }
    const Node& first = **std::ranges::min_element(node.uses);
    const Node& user = *first.parent;
    if (user.kind != Kind::assignment || user.name != "=" || &user[0] != &first ||
        !first.editable || user.parent->kind != Kind::expression_statement) {
      continue;
    }
    found.push_back({{is_argument ? erase_item(parameters_of(*node.parent), index_in_parent(node))
                                  : erase_declared(input, node),
                      replace(first.range, declare(*node.type, node.name))},
                     node.range});
  }
  return found;
}

}  // namespace clstress::passes
