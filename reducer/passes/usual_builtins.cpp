// work_group_all(a);  ->  barrier(CLK_LOCAL_MEM_FENCE);        atomic_add(p, a)  ->  (*(p) = a)
// get_local_id(0)  ->  get_global_id(0)        a kernel's constant int *p  ->  global int *p
// A rarer built-in stays only if the commonest of its kind does not fail.
#include "language/builtin_properties.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// Empty if there is none.
std::string usual_call(const PassInput& input, const Node& call) {
  const BuiltinProperties* builtin = find_builtin_properties(call.name);
  if (builtin == nullptr || !all_editable(call.children)) return "";
  const auto argument = [&](std::size_t i) { return input.program.text(call[i]); };
  if (builtin->collective != CollectiveScope::none &&
      call.parent->kind == Kind::expression_statement) {
    return "barrier(CLK_LOCAL_MEM_FENCE)";
  }
  if (builtin->category == BuiltinCategory::atomic && !call.children.empty()) {
    return "(*(" + argument(0) + ")" + (call.children.size() > 1 ? " = " + argument(1) : "") + ")";
  }
  if (call.name.starts_with("get_") && call.name.ends_with("_id")) return "get_global_id(0)";
  return "";
}

}  // namespace

Opportunities usual_builtins(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (!node.editable) continue;
    if (node.kind == Kind::call && node.target == nullptr) {
      const std::string usual = usual_call(input, node);
      if (!usual.empty() && joined(tokenize(usual)) != joined(input.tokens_in(node.range))) {
        found.push_back({{replace(node.range, usual)}, node.range});
      }
    } else if (node.kind == Kind::parameter && node.parent->is_kernel) {
      for (const Token& token : input.tokens_in(node.range)) {
        if (token.text != "constant") continue;
        found.push_back({{replace(token.range, "global")}, node.range});
      }
    }
  }
  return found;
}

}  // namespace clstress::passes
