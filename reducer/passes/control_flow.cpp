// if (c) a(); else b();  ->  b();
// while (c) a();  ->  if (c) a();
// case 1: a();  ->  a();
// for (int i = 0; i < 8; i++) f(i);  ->  { int i = 0; f(i); },  or { int i = 7; f(i); }
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// Removes the break, continue and case statements that belong to this loop or switch.
void erase_own_jumps(const Node& owner, std::vector<Edit>& edits) {
  for (const Node& node : subtree(*body_of(owner))) {
    const bool is_entry = node.kind == Kind::case_ || node.kind == Kind::default_;
    if (!node.editable ||
        (!is_entry && node.kind != Kind::break_ && node.kind != Kind::continue_)) {
      continue;
    }
    const auto owns = [&](const Node& above) {
      return above.is_loop() ? !is_entry
                             : above.kind == Kind::switch_ && node.kind != Kind::continue_;
    };
    const Node* target = node.parent;
    while (target != nullptr && !owns(*target)) target = target->parent;
    if (target != &owner) continue;
    edits.push_back(is_entry ? erase({node.range.begin, node.children.back()->range.begin})
                             : erase_statement(node));
  }
}

// "int i = 7;" for a loop such as for (int i = 0; i < 8; i++); empty for any other.
std::string last_iteration(const Program& program, const Node& loop) {
  if (loop.kind != Kind::for_ || loop[0].kind != Kind::declaration ||
      loop[1].kind != Kind::binary || !loop[1].name.starts_with("<") || !loop[1][1].value) {
    return "";
  }
  const Node& counter = loop[0][0];
  if (counter.children.empty() || !counter.editable || !counter[0].editable) return "";
  return program.text({counter.range.begin, counter[0].range.begin}) +
         std::to_string(loop[1][1].value.value_or(0) - (loop[1].name == "<" ? 1 : 0)) + ";";
}

// `init` replaces that of a for loop.
std::vector<Edit> hoist_body(const Program& program, const Node& owner, std::string init = "") {
  const Node& body = *body_of(owner);
  std::vector<Edit> edits = keep_only(owner.range, body.range);
  if (owner.kind == Kind::for_ && owner[0].kind != Kind::absent && owner[0].editable) {
    if (init.empty()) init = program.text(owner[0]);
    edits = {replace({owner.range.begin, body.range.begin}, "{" + init),
             insert(body.range.end, "}")};
  }
  erase_own_jumps(owner, edits);
  return edits;
}

// Nothing for a loop with no condition.
std::vector<Edit> as_branch(const Program& program, const Node& owner) {
  const Node& condition = owner[owner.kind == Kind::for_ || owner.kind == Kind::do_ ? 1 : 0];
  if (!condition.is_expression() || !condition.editable) return {};
  std::vector<Edit> edits = hoist_body(program, owner);
  edits.front().text += " if (" + program.text(condition) + ") ";
  return edits;
}

}  // namespace

Opportunities control_flow(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (!node.is_statement() || !node.editable || node.children.empty()) continue;
    const auto offer = [&](std::vector<Edit> edits, unsigned level = 0) {
      found.push_back({std::move(edits), node.range, level});
    };
    const Node& last = *node.children.back();
    if (node.kind == Kind::if_ && all_editable(node.children)) {
      offer(keep_only(node.range, node[1].range));
      if (&last != &node[1]) {
        offer(keep_only(node.range, last.range));
        offer({erase({node[1].range.end, node.range.end})}, 1);
        const Range header{node.range.begin, last.range.begin};
        offer({replace(header, "if (!(" + input.program.text(node[0]) + "))")}, 1);
      }
      offer({erase({node.range.begin, node[0].range.begin}),
             replace({node[0].range.end, node.range.end}, ";")},
            1);
    } else if ((node.is_loop() || node.kind == Kind::switch_) && body_of(node) != nullptr &&
               body_of(node)->editable) {
      offer(hoist_body(input.program, node));
      if (const std::string init = last_iteration(input.program, node); !init.empty()) {
        offer(hoist_body(input.program, node, init), 1);
      }
      if (std::vector<Edit> edits = as_branch(input.program, node); !edits.empty()) {
        offer(std::move(edits), 1);
      }
      for (const Node* part : node.children) {
        if (part->is_expression() && part->editable && contains_kind(*part, Kind::call)) {
          offer({replace(node.range, input.program.text(*part) + ";")}, 1);
        }
      }
      if (node.kind == Kind::for_ && node[2].editable) offer({erase(node[2].range)}, 1);
    } else if (node.kind == Kind::case_ || node.kind == Kind::default_ ||
               node.kind == Kind::attributed) {
      if (last.editable) offer(keep_only(node.range, last.range), 1);
    }
  }
  return found;
}

}  // namespace clstress::passes
