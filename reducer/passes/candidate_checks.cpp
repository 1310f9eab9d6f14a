#include "reducer/passes/candidate_checks.hpp"

#include <set>

#include "core/text.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

bool is_defect(const Diagnostic& diagnostic) {
  constexpr std::array undefined{"uninitialized",    "return-type",          "array-bounds",
                                 "division-by-zero", "null-dereference",     "shift-",
                                 "unsequenced",      "return-stack-address", "integer-overflow",
                                 "format",           "int-to-pointer-cast"};
  return diagnostic.severity > Severity::warning ||
         std::ranges::any_of(undefined, [&](auto kind) { return contains(diagnostic.kind, kind); });
}

bool can_end(const Node& loop) {
  const Node& condition = loop[loop.kind == Kind::while_ ? 0 : 1];
  if (condition.value == 0 || condition.has_side_effects) return true;
  std::set<const Node*> tested;
  for (const Node& node : subtree(condition)) {
    if (node.kind == Kind::reference) tested.insert(node.target);
  }
  const auto is_tested = [&](const Node& node) {
    return node.kind == Kind::reference && tested.contains(node.target);
  };
  return any_within(loop, [&](const Node& node) {
    if (loop.kind == Kind::for_ && is_within(node, loop[0])) return false;
    if (node.kind == Kind::break_) return enclosing_loop(node) == &loop;
    const bool writes = node.kind == Kind::assignment || node.name == "++" || node.name == "--";
    if (writes) return any_within(node[0], is_tested);
    if (node.kind == Kind::call && node.has_side_effects) return any_within(node, is_tested);
    return node.kind == Kind::return_ || node.kind == Kind::goto_;
  });
}

}  // namespace

CaseSize size_of(const TestCase& test, const Program& program) {
  CaseSize size{};
  auto& [words, marks, used, bytes, settings] = size;
  for (const Token& token : tokenize(test.source)) {
    ++(token.text.size() == 1 && contains("(){};,", token.text) ? marks : words);
    bytes += token.text.size();
  }
  used = std::ranges::count_if(program.nodes, [](const Node& node) { return !node.uses.empty(); });
  settings = test.options.size() + test.launch.arguments.size() + (test.route != Route::source);
  for (const auto* sizes : {&test.launch.global, &test.launch.local, &test.launch.offset}) {
    for (const std::uint64_t items : *sizes) settings += items;
  }
  for (const auto& [name, argument] : test.launch.arguments) {
    settings += argument.values.size() + argument.data.size() + argument.expect.size();
  }
  return size;
}

bool adds_no_defect(const Program& before, const Program& after) {
  if (before.diagnosis.gave_up()) return true;
  if (!before.kernels.empty() && after.kernels.empty()) return false;
  return std::ranges::all_of(after.diagnosis.diagnostics, [&](const Diagnostic& found) {
    return !is_defect(found) ||
           std::ranges::any_of(before.diagnosis.diagnostics, [&](const Diagnostic& known) {
             return known.kind == found.kind && known.severity == found.severity;
           });
  });
}

std::size_t endless_loops(const Program& program) {
  return std::ranges::count_if(program.nodes,
                               [](const Node& node) { return node.is_loop() && !can_end(node); });
}

}  // namespace clstress::passes
