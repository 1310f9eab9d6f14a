// int t = a + 1; f(t, t);  ->  f(1, 1);  or f(a + 1, a + 1);  or f(a, a);
// A kernel's variable can also become a parameter, whose value the optimiser cannot know.
#include "language/spelling.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

std::vector<Edit> replace_uses(const Node& variable, const std::string& text) {
  std::vector<Edit> edits;
  for (const Node* use : variable.uses) edits.push_back(replace(use->range, text));
  return edits;
}

const Node* earlier_of_same_type(const Node& variable) {
  const std::string type = spell(*variable.type);
  for (const Node* other : visible_at(variable)) {
    if (!other->uses.empty() && spell(*other->type) == type) return other;
  }
  return nullptr;
}

std::vector<Edit> make_parameter(const PassInput& input, const Node& variable, const Node& kernel) {
  const std::string parameter = declare(unqualified(*variable.type), variable.name);
  const Edit addition = parameters_of(kernel).empty()
                            ? Edit{kernel.list_range, parameter}
                            : insert(kernel.list_range.end, ", " + parameter);
  return {addition, erase_declared(input, variable)};
}

}  // namespace

Opportunities variables(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    const bool is_object = node.kind == Kind::variable || node.kind == Kind::parameter;
    if ((!is_object && node.kind != Kind::enumerator) || !node.editable || node.uses.empty() ||
        !all_editable(node.uses)) {
      continue;
    }
    const auto offer = [&](std::vector<Edit> edits, unsigned level) {
      found.push_back({std::move(edits), node.range, level});
    };
    const bool has_value = !node.children.empty() && node[0].editable;
    if (!is_modified(node)) {
      if (const auto one = number_as(*node.type, "1")) offer(replace_uses(node, *one), 0);
      if (has_value && node[0].kind != Kind::initialiser_list) {
        offer(replace_uses(node, "(" + input.program.text(node[0]) + ")"), 1);
      }
    }
    const Node* earlier = is_object ? earlier_of_same_type(node) : nullptr;
    if (earlier != nullptr) offer(replace_uses(node, earlier->name), 1);
    const Node& owner = top_level_of(node);
    if (node.kind == Kind::variable && owner.is_kernel && owner.editable &&
        node.type->space == Space::private_ && can_spell(*node.type)) {
      offer(make_parameter(input, node, owner), 2);
    }
  }
  return found;
}

}  // namespace clstress::passes
