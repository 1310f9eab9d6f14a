// t = f(x); out[0] = t; printf("%d", t);  ->  t = f(x); out[0] = t;
// Only the statements whose effect the host can see. isolate_wrong_value() runs this pass.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

bool is_visible_store(const Node& node) {
  if (is_write(node)) {
    return node[0].type->space == Space::global || node[0].type->space == Space::generic;
  }
  if (node.kind != Kind::call || node.target != nullptr) return false;
  return node.name == "printf" || node.name.starts_with("write_image") ||
         (node.has_side_effects && std::ranges::any_of(node.children, [](const Node* argument) {
            return argument->type->points_to(Space::global);
          }));
}

}  // namespace

Opportunities global_stores(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (node.kind == Kind::expression_statement && node.editable && is_visible_store(node[0])) {
      found.push_back({{erase_statement(node)}, node.range});
    }
  }
  return found;
}

}  // namespace clstress::passes
