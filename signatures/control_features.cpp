#include "signatures/control_features.hpp"

#include <map>

#include "language/builtin_properties.hpp"
#include "language/guard.hpp"
#include "language/queries.hpp"

namespace clstress {
namespace {

bool is_barrier_call(const Node& node) {
  if (node.kind != Kind::call || node.target != nullptr) return false;
  const BuiltinProperties* builtin = find_builtin_properties(node.name);
  return builtin != nullptr && builtin->collective == CollectiveScope::work_group;
}

// The calls of barriers, and of the functions that lead to one.
std::set<const Node*> barrier_calls(const Program& program) {
  std::set<const Node*> calls;
  std::vector<const Node*> waiting;
  for (const Node& node : program.nodes) {
    if (is_barrier_call(node)) waiting.push_back(&node);
  }
  while (!waiting.empty()) {
    const Node* call = waiting.back();
    waiting.pop_back();
    const Node* function = top_level_of(*call).target;
    if (calls.insert(call).second && function != nullptr) {
      waiting.insert(waiting.end(), function->uses.begin(), function->uses.end());
    }
  }
  return calls;
}

// Nodes are stored in source order.
bool jumps_back(const Node& node) { return node.kind == Kind::goto_ && node.target < &node; }

void add_barrier_places(const Program& program, Features::Names& names) {
  const std::set<const Node*> calls = barrier_calls(program);
  for (const Node* call : calls) {
    names.emplace(barrier_feature);
    for (const Node* outer = call->parent; outer != nullptr; outer = outer->parent) {
      if (outer->is_loop()) names.emplace("barrier in a loop");
      if (outer->kind == Kind::if_ || outer->kind == Kind::switch_)
        names.emplace("barrier under a condition");
    }
  }
  const auto has_call_between = [&](const Node* first, const Node* last) {
    const auto next = calls.upper_bound(first);
    return next != calls.end() && *next <= last;
  };
  for (const Node& node : program.nodes) {
    if (node.kind == Kind::return_ && !is_part_of_guard(node) &&
        has_call_between(&subtree(node).back(), &subtree(top_level_of(node)).back())) {
      names.emplace("barrier after a return");
    } else if (node.kind == Kind::goto_ && node.target != nullptr) {
      if (has_call_between(node.target, &node)) names.emplace("barrier in a loop");
      if (has_call_between(&node, node.target)) names.emplace("barrier under a condition");
    }
  }
}

bool has_constant_condition(const Node& loop) {
  const Node& condition = without_parentheses(loop[loop.kind == Kind::while_ ? 0 : 1]);
  return condition.kind == Kind::absent || condition.value.value_or(0) != 0;
}

bool is_endless(const Node& node) {
  if (node.is_loop()) {
    return has_constant_condition(node) && !has_jumps(node) && !contains_kind(node, Kind::break_);
  }
  if (!jumps_back(node) || node.target == nullptr) return false;
  const Node* holder = node.parent;
  while (holder->kind == Kind::label) holder = holder->parent;
  return is_within(*node.target, *holder);
}

constexpr double many_calls = 200;

// The most calls that one call of a function can lead to, and whether any function calls itself.
class CallCounter {
 public:
  double calls_from(const Node& function, unsigned depth = 0) {
    if (depth > many_calls) return many_calls;
    const auto [entry, is_new] = counts_.try_emplace(&function, in_progress);
    if (!is_new) {
      has_recursion |= entry->second == in_progress;
      return std::max(entry->second, 0.0);
    }
    double count = 0;
    for (const Node& node : subtree(function)) {
      if (node.kind == Kind::call && node.target != nullptr && node.target->kind == Kind::function)
        count += 1 + calls_from(*node.target, depth + 1);
    }
    return entry->second = count;
  }

  bool has_recursion = false;

 private:
  static constexpr double in_progress = -1;
  std::map<const Node*, double> counts_;
};

void add_call_shapes(const Program& program, Features::Names& names) {
  CallCounter counter;
  for (const Node* function : program.unit().children) {
    if (function->kind != Kind::function) continue;
    if (counter.calls_from(*function) > many_calls) names.emplace("many inlined calls");
    if (function->target == function && !function->uses.empty() && body_of(*function) == nullptr)
      names.emplace("undefined function");
  }
  if (counter.has_recursion) names.emplace("recursion");
}

}  // namespace

Features::Names control_features(const Program& program) {
  Features::Names names;
  add_barrier_places(program, names);
  add_call_shapes(program, names);
  if (std::ranges::any_of(program.nodes, is_endless)) names.emplace("endless loop");
  if (program.diagnosis.has(Diagnosis::irreducible_kind)) names.emplace("irreducible loop");
  return names;
}

}  // namespace clstress
