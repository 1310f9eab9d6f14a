// Moves a statement into a new function, which takes by pointer what may change.
//
// before: kernel void k(global int *p) { int n = 1; n += p[0]; p[1] = n; }
// after:  void part1(int *n, __global int *p) { (*n) += p[0]; }
//   kernel void k(global int *p) { int n = 1; part1(&n, p); p[1] = n; }
#include "core/text.hpp"
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {
namespace {

bool goes_by_pointer(const Node& variable) {
  const Type& type = *variable.type;
  if (type.kind == TypeKind::image || type.kind == TypeKind::sampler || type.kind == TypeKind::pipe)
    return false;
  return type.kind == TypeKind::array || type.space != Space::private_ || type.is_volatile ||
         !is_initialised(variable) || is_modified(variable);
}

}  // namespace

bool outline_statement(Mutation& m) {
  const Node* statement = m.pick(is_nestable);
  if (statement == nullptr || routine_of(*statement)->kind != Kind::function) return false;
  if (declares_types(top_level_of(*statement)) ||
      contains_kind(top_level_of(*statement), Kind::block_literal))
    return false;

  // The statement must stay under the pragmas and macros of its function.
  if (contains(m.text(top_level_of(*statement)), "#")) return false;

  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  std::set<const Node*> pointed_to;
  for (const Node* variable : outer_variables(*statement)) {
    if (!can_spell(*variable->type)) return false;
    const bool by_pointer = goes_by_pointer(*variable);
    if (by_pointer) pointed_to.insert(variable);
    parameters.push_back(declare(
        by_pointer ? pointer_to(*variable->type) : unqualified(*variable->type), variable->name));
    arguments.push_back((by_pointer ? "&" : "") + variable->name);
  }
  std::vector<Edit> edits;
  for (const Node* reference : outer_references(*statement)) {
    if (reference->needs_constant) return false;
    if (!pointed_to.contains(reference->target)) continue;
    if (!reference->editable) return false;
    edits.push_back({reference->range, "(*" + reference->target->name + ")"});
  }
  const std::optional<std::string> body = edited_text(m.program.source, statement->range, edits);
  if (!body) return false;

  const std::string name = m.fresh("part");
  m.declare_above(*statement,
                  fmt::format("void {}({}) {{\n{}\n}}", name,
                              parameters.empty() ? "void" : join(parameters, ", "), *body));
  m.replace_statement(*statement, fmt::format("{}({});", name, join(arguments, ", ")));
  return true;
}

}  // namespace clstress::control_flow
