// while (c) a();  ->  for (; c;) a();        ++i  ->  i++
// if (c) return; a();  ->  if (!(c)) { a(); }        and the same for a goto forwards
// One form for each kind of control flow.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// Where the statements end that `if (c) jump;` skips in its own block.
std::optional<std::uint32_t> end_of_skipped(const Node& branch) {
  const Node& block = *branch.parent;
  if (branch.children.size() != 2 || block.kind != Kind::block || !block.editable) {
    return std::nullopt;
  }
  const Node& jump = branch[1];
  const bool leaves_block = (jump.kind == Kind::return_ && jump.children.empty()) ||
                            jump.kind == Kind::continue_ || jump.kind == Kind::break_;
  if (leaves_block) return block.list_range.end;
  const Node* label = jump.kind == Kind::goto_ ? jump.target : nullptr;
  if (label == nullptr || !label->editable || label->parent != &block || label < &branch) {
    return std::nullopt;
  }
  return label->range.begin;
}

bool is_other_increment(const Node& node) {
  const Node& user = *node.parent;
  if (user.kind != Kind::expression_statement && (user.kind != Kind::for_ || &user[2] != &node)) {
    return false;
  }
  const bool adds_one = node.kind == Kind::assignment && node.name == "+=" && node[1].value == 1;
  return (adds_one || (node.kind == Kind::unary && node.name == "++" && !node.is_postfix)) &&
         node[0].kind == Kind::reference;
}

}  // namespace

Opportunities control_forms(const PassInput& input) {
  const Program& program = input.program;
  Opportunities found;
  for (const Node& node : program.nodes) {
    if (node.parent == nullptr || !node.editable || !all_editable(node.children)) continue;
    std::vector<Edit> edits;
    if (node.kind == Kind::while_ || node.kind == Kind::do_) {
      const Range body = body_of(node)->range;
      const std::string condition = program.text(node[node.kind == Kind::do_ ? 1 : 0]);
      edits = keep_only(node.range, body);
      edits.front().text = " for (; " + condition + ";) ";
    } else if (node.kind == Kind::if_) {
      if (const std::optional<std::uint32_t> end = end_of_skipped(node)) {
        edits = {replace(node.range, "if (!(" + program.text(node[0]) + ")) {"), insert(*end, "}")};
      }
    } else if (node.is_expression() && is_other_increment(node)) {
      edits = {replace(node.range, node[0].name + "++")};
    }
    if (!edits.empty()) found.push_back({std::move(edits), node.range});
  }
  return found;
}

}  // namespace clstress::passes
