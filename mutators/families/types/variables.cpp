#include "mutators/families/types/variables.hpp"

#include "core/text.hpp"

namespace clstress::types {

bool is_plain_variable(const Program& program, const Node& node) {
  if (node.kind != Kind::variable || !node.editable || !numeric_of(*node.type) || node.is_static)
    return false;
  if (node.type->space != Space::private_ && node.type->space != Space::local) return false;
  if (!node.parent->editable || shares_declaration(node) || node.uses.empty()) return false;
  if (!node.children.empty() && (!node[0].editable || node[0].kind == Kind::initialiser_list))
    return false;
  return !contains(program.text(*node.parent), "__attribute__") &&
         std::ranges::all_of(node.uses, [&](const Node* use) {
           return use->editable && !use->needs_constant && routine_of(*use) == routine_of(node) &&
                  !is_within(*use, node);
         });
}

bool has_address_taken(const Node& variable) {
  return std::ranges::any_of(variable.uses, [](const Node* use) {
    const Node* user = use->parent;
    while (user->kind == Kind::parentheses) user = user->parent;
    return user->kind == Kind::unary && user->name == "&";
  });
}

void redeclare(Mutation& m, const Node& variable, const std::string& head, const std::string& open,
               const std::string& close) {
  const std::string initialiser =
      variable.children.empty() ? "" : open + m.text(variable[0]) + close;
  m.replace(*variable.parent, head + initialiser + ";");
}

void replace_uses(Mutation& m, const Node& variable, const std::string& replacement) {
  for (const Node* use : variable.uses) m.replace(*use, replacement);
}

}  // namespace clstress::types
