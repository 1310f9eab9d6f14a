// Puts a function's body before a statement that called it, with gotos for its returns.
//
// before: int f(int a) { return a + 1; }
//   kernel void k(global int *p) { p[0] = f(p[1]); }
// after:  int f(int a) { return a + 1; }
//   kernel void k(global int *p) { int result1; { int argument1 = p[1]; int a = argument1; { {
//   result1 = (a + 1); goto returned1; } } } returned1:; p[0] = result1; }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {
namespace {

bool fits_variable(const Type& type) {
  return can_spell(type) && (type.is_numeric() || type.is_record() ||
                             type.kind == TypeKind::pointer || type.kind == TypeKind::boolean);
}

bool is_hoistable_call(const Node& call) {
  const Node* place = place_of(call);
  if (call.target == nullptr || call.target->kind != Kind::function || place == nullptr)
    return false;
  const bool is_simple = place->kind == Kind::expression_statement ||
                         place->kind == Kind::return_ ||
                         (place->kind == Kind::declaration && place->children.size() == 1);
  return is_simple && !call.target->is_kernel && call.target < &top_level_of(call) &&
         call.target->editable && body_of(*call.target) != nullptr &&
         std::ranges::all_of(call.children, &Node::editable);
}

// Its labels would repeat, and a variable at the place could hide a name that it uses.
bool can_copy_to(const Node& callee, const Node& place) {
  std::set<std::string> hidden;
  for (const Node* variable : visible_at(place)) {
    if (routine_of(*variable) != nullptr) hidden.insert(variable->name);
  }
  return !any_within(*body_of(callee), [&](const Node& node) {
    const bool is_outside =
        node.kind == Kind::call || (node.kind == Kind::reference && node.target < &callee);
    return node.kind == Kind::label || node.kind == Kind::block_literal || node.is_static ||
           (node.kind == Kind::return_ && !node.editable) ||
           (is_outside && hidden.contains(node.name));
  });
}

std::optional<std::string> body_with_gotos(const Mutation& m, const Node& body,
                                           const std::string& result, const std::string& label) {
  std::vector<Edit> edits;
  for (const Node& node : subtree(body)) {
    if (node.kind != Kind::return_) continue;
    if (!node.children.empty() && !node[0].editable) return std::nullopt;
    const std::string store =
        node.children.empty() ? "" : fmt::format("{} = ({}); ", result, m.text(node[0]));
    edits.push_back({node.range, fmt::format("{{ {}goto {}; }}", store, label)});
  }
  return edited_text(m.program.source, body.range, edits);
}

}  // namespace

bool inline_call(Mutation& m) {
  const Node* call = m.pick(Kind::call, is_hoistable_call);
  if (call == nullptr) return false;
  const Node& callee = *call->target;
  const Node& place = *place_of(*call);
  const bool is_void = callee.type->kind == TypeKind::void_;
  const std::vector<const Node*> parameters = parameters_of(callee);
  if (!can_copy_to(callee, place) || !(is_void || fits_variable(*callee.type)) ||
      parameters.size() != call->children.size())
    return false;

  // The arguments are all computed before a parameter can hide one of their variables.
  std::string arguments;
  std::string bindings;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (!fits_variable(*parameters[i]->type) || parameters[i]->name.empty()) return false;
    const Type type = unqualified(*parameters[i]->type);
    const std::string argument = m.fresh("argument");
    arguments += fmt::format("{} = {};\n", declare(type, argument), m.text((*call)[i]));
    bindings += fmt::format("{} = {};\n", declare(type, parameters[i]->name), argument);
  }
  const std::string result = m.fresh("result");
  const std::string label = m.fresh("returned");
  const std::optional<std::string> body = body_with_gotos(m, *body_of(callee), result, label);
  if (!body) return false;
  const std::string storage = is_void ? "" : declare(unqualified(*callee.type), result) + ";\n";
  m.insert_before(
      place, fmt::format("{}{{\n{}{}{}\n}}\n{}:;", storage, arguments, bindings, *body, label));
  m.replace(*call, is_void ? "(void)0" : result);
  return true;
}

}  // namespace clstress::control_flow
