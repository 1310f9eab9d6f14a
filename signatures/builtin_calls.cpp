#include "signatures/builtin_calls.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "language/builtin_properties.hpp"
#include "language/constructs.hpp"
#include "signatures/data_features.hpp"

namespace clstress {
namespace {

bool has_category(const std::string& name, BuiltinCategory category) {
  const BuiltinProperties* builtin = find_builtin_properties(name);
  return builtin != nullptr && builtin->category == category;
}

std::string operand_type_text(const Type& type) {
  const bool is_address = type.kind == TypeKind::pointer || type.kind == TypeKind::array;
  return is_address ? operand_type_text(*type.element) + " *" : type.name;
}

}  // namespace

std::vector<const Node*> distinct_builtin_calls(const Program& program) {
  const std::vector<std::string> builtins = builtins_in(program);
  std::set<std::string> unseen(builtins.begin(), builtins.end());
  std::vector<const Node*> calls;
  for (const Node& node : program.nodes) {
    if (node.kind == Kind::call && node.target == nullptr &&
        unseen.erase(without_width(node.name)) != 0 &&
        !has_category(node.name, BuiltinCategory::synchronisation)) {
      calls.push_back(&node);
    }
  }
  const auto drop_unless_all = [&](auto is_dropped) {
    if (!std::ranges::all_of(calls, is_dropped)) std::erase_if(calls, is_dropped);
  };
  drop_unless_all(
      [](const Node* call) { return has_category(call->name, BuiltinCategory::work_item); });
  // Kernels call these to find their data.
  drop_unless_all([](const Node* call) {
    return call->name == "get_global_size" || call->name == "get_local_size";
  });
  return calls;
}

const Node* lone_builtin_call(const Program& program) {
  const std::vector<const Node*> calls = distinct_builtin_calls(program);
  // The call may only keep a constant from being folded.
  if (calls.size() != 1 || std::ranges::any_of(program.nodes, divides_integer_vectors))
    return nullptr;
  const std::string name = without_width(calls.front()->name);
  const BuiltinProperties* builtin = find_builtin_properties(calls.front()->name);
  // An `if` picks the work-item that stores. But around a collective it is a barrier's control
  // flow, and around a query it may be all that the kernel tests.
  const bool allows_if = builtin->collective == CollectiveScope::none &&
                         builtin->category != BuiltinCategory::work_item;
  const bool is_alone = std::ranges::all_of(constructs_in(program), [&](const std::string& other) {
    return other == name || (other == "if" && allows_if) ||
           has_category(other, BuiltinCategory::work_item);
  });
  return is_alone ? calls.front() : nullptr;
}

std::string call_with_types(const Node& call) {
  if (call.name == "printf" || has_category(call.name, BuiltinCategory::work_item))
    return call.name;
  std::vector<std::string> types;
  for (const Node* operand : call.children) {
    // An atomic's order and scope say nothing of its overload.
    if (operand->converted != nullptr && operand->converted->kind == TypeKind::enumeration)
      continue;
    types.push_back(
        operand_type_text(operand->converted != nullptr ? *operand->converted : *operand->type));
    if (types.back().empty() || types.back().starts_with(' ')) return call.name;
  }
  return call.name + "(" + join(types, ", ") + ")";
}

}  // namespace clstress
