// a(); if (x) { b(); c(); }  ->  if (x) { c(); }
// Outer statements come before inner ones, and kernels before the helpers that they may not need.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

constexpr unsigned first_helper_level = 1000;

bool is_removable_statement(const Node& node) {
  if (!node.is_statement() || !node.editable || !node.parent->is_statement()) return false;
  switch (node.kind) {
    case Kind::declaration:  // These go when nothing uses them,
    case Kind::label:
    case Kind::empty:
    case Kind::case_:  // and these with the `control_flow` pass.
    case Kind::default_: return false;
    case Kind::block: return node.parent->kind == Kind::block;
    default: return true;
  }
}

}  // namespace

Opportunities statements(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (!is_removable_statement(node)) continue;
    const Node& owner = top_level_of(node);
    const bool gives_result = node.kind == Kind::return_ && !node.children.empty() &&
                              node.parent->parent == &owner &&
                              node.parent->children.back() == &node;
    if (gives_result) continue;
    const unsigned level =
        depth_among(node, &Node::is_statement) + (owner.is_kernel ? 0 : first_helper_level);
    found.push_back({{erase_statement(node)}, node.range, level});
  }
  return found;
}

}  // namespace clstress::passes
