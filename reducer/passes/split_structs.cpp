// struct s v = {1, 2}; v.a += v.b;  ->  int v_a = 1; int v_b = 2; v_a += v_b;
// A struct or union that is only used field by field becomes a variable for each. So does an array
// of them, and a kernel's parameter that is one or points to them.
#include "language/spelling.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// `v[i].m` for its `v`; null if the use is not that of a field.
const Node* field_access(const Node& use) {
  const Node& user = *use.parent;
  if (!use.editable || !user.editable || &user[0] != &use) return nullptr;
  if (user.kind == Kind::member) return user.target != nullptr ? &user : nullptr;
  const bool leads_on = user.kind == Kind::parentheses || user.kind == Kind::subscript ||
                        (user.kind == Kind::unary && user.name == "*");
  return leads_on ? field_access(user) : nullptr;
}

std::string initialiser_of(const Program& program, const Node& object, const Node& field) {
  if (object.children.empty()) return "";
  const Node& whole = object[0];
  if (whole.kind != Kind::initialiser_list) return " = (" + program.text(whole) + ")." + field.name;
  if (object.type->is_record() && object.type->declaration != nullptr) {
    const std::vector<const Node*> members = fields_of(*object.type->declaration);
    const std::size_t index = std::ranges::find(members, &field) - members.begin();
    if (index < whole.children.size() && whole[index].editable) {
      return " = " + program.text(whole[index]);
    }
  }
  return field.type->is_numeric() && object.type->is_record() ? " = 0" : " = {0}";
}

// Nothing if its type cannot be written.
std::optional<std::string> declaration_of(const Node& object, const Node& field) {
  const bool is_direct = object.type->is_record();
  Type part = *field.type;
  part.space = (is_direct ? *object.type : *object.type->element).space;
  Type holder = *object.type;
  holder.element = &part;
  if (!can_spell(part)) return std::nullopt;
  return declare(is_direct ? part : holder, object.name + "_" + field.name);
}

std::vector<Edit> split_object(const Program& program, const Node& object) {
  std::vector<Edit> edits;
  std::map<const Node*, std::string> parts;  // By field.
  for (const Node* use : object.uses) {
    const Node* access = field_access(*use);
    const auto declaration =
        access != nullptr ? declaration_of(object, *access->target) : std::nullopt;
    if (!declaration) return {};
    parts[access->target] = *declaration + initialiser_of(program, object, *access->target);
    if (access->is_arrow) edits.push_back(insert(access->range.begin, "(*"));
    edits.push_back(replace(use->range, object.name + "_" + access->name));
    edits.push_back(
        replace({(*access)[0].range.end, access->range.end}, access->is_arrow ? ")" : ""));
  }
  const bool is_parameter = object.kind == Kind::parameter;
  std::string text;
  for (const auto& [field, part] : parts) {
    text += (text.empty() ? "" : is_parameter ? ", " : "; ") + part;
  }
  edits.push_back(is_parameter ? replace(object.range, text)
                               : replace(object.parent->range, text + ";"));
  return edits;
}

}  // namespace

Opportunities split_structs(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    const bool is_argument = node.kind == Kind::parameter && node.parent->is_kernel;
    if ((node.kind != Kind::variable && !is_argument) || !node.editable || node.uses.empty() ||
        !node.parent->editable || !all_editable(node.children)) {
      continue;
    }
    const Type& type = *node.type;
    const bool holds_several =
        type.kind == TypeKind::array || (is_argument && type.kind == TypeKind::pointer);
    if (!(holds_several ? *type.element : type).is_record()) continue;
    if (std::vector<Edit> edits = split_object(input.program, node); !edits.empty()) {
      found.push_back({std::move(edits), node.range});
    }
  }
  return found;
}

}  // namespace clstress::passes
