#include "language/constructs.hpp"

#include <algorithm>
#include <set>

#include "language/builtin_properties.hpp"
#include "language/guard.hpp"
#include "language/queries.hpp"

namespace clstress {
namespace {

bool names_work_item(const std::string& builtin) {
  return builtin.starts_with("get_") && builtin.ends_with("_id");
}

// Empty for a node that does not change the flow of control.
std::string_view control_construct(const Node& node) {
  if (is_part_of_guard(node)) return "";
  if (node.is_loop() || node.kind == Kind::range_for) return "loop";
  switch (node.kind) {
    case Kind::if_: return "if";
    case Kind::switch_: return "switch";
    case Kind::goto_: return "goto";
    case Kind::return_: return top_level_of(node).is_kernel ? "return" : "";
    case Kind::call: return node.target != nullptr ? "helper" : "";
    case Kind::lambda: return "lambda";
    case Kind::function: return node.parent->kind == Kind::record ? "member function" : "";
    // Only those of a SPIR-V module have a name.
    case Kind::other_statement: return node.is_cxx ? "branch" : std::string_view(node.name);
    case Kind::other_expression:
      return node.target != nullptr && node.target->kind == Kind::function ? "helper" : "";
    default: return "";
  }
}

std::string_view record_construct(const Node& node) {
  if (node.kind != Kind::variable && node.kind != Kind::parameter) return "";
  if (node.type->kind == TypeKind::structure) return "struct";
  if (node.type->kind == TypeKind::class_) return "class";
  if (node.type->kind == TypeKind::reference) return "reference";
  return node.type->kind == TypeKind::union_ ? "union" : "";
}

std::set<std::string> operators_in(const Program& program) {
  std::set<std::string> operators;
  for (const Node& node : program.nodes) {
    if (node.parent != nullptr && is_part_of_guard(*node.parent)) continue;
    if (node.kind == Kind::conditional) operators.emplace("?:");
    if (node.kind == Kind::other_expression && node.name.starts_with("Op"))
      operators.insert(node.name);
    if (node.kind == Kind::assignment) operators.insert(node.name.substr(0, node.name.size() - 1));
    if (node.kind == Kind::binary && node.name != ",") operators.insert(node.name);
    if (node.kind == Kind::unary && node.name != "*" && node.name != "&")
      operators.insert(node.name);
  }
  operators.erase("");
  return operators;
}

}  // namespace

std::string without_width(std::string_view builtin) {
  std::string name(builtin);
  if (name.starts_with("convert_") || name.starts_with("vload") || name.starts_with("vstore")) {
    std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
  }
  return name;
}

std::vector<std::string> builtins_in(const Program& program) {
  std::set<std::string> names;
  for (const Node& node : program.nodes) {
    // A SPIR-V module's built-ins are listed as other expressions.
    const bool is_call = node.kind == Kind::call || node.kind == Kind::other_expression;
    if (!is_call || node.target != nullptr || names_work_item(node.name)) continue;
    const BuiltinProperties* builtin = find_builtin_properties(node.name);
    if (builtin != nullptr && builtin->category != BuiltinCategory::reinterpretation) {
      names.insert(without_width(node.name));
    }
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> constructs_in(const Program& program) {
  const std::vector<std::string> builtins = builtins_in(program);
  std::set<std::string> constructs(builtins.begin(), builtins.end());
  for (const Node& node : program.nodes) {
    constructs.emplace(control_construct(node));
    constructs.emplace(record_construct(node));
  }
  constructs.erase("");
  if (constructs.empty()) constructs = operators_in(program);
  return {constructs.begin(), constructs.end()};
}

bool is_straight_line(const Program& program) {
  return std::ranges::all_of(program.nodes,
                             [](const Node& node) { return control_construct(node).empty(); });
}

}  // namespace clstress
