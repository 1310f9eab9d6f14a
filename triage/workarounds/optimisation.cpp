// int n = 3;  ->  volatile int n = 3;
// for (...)  ->  _Pragma("unroll 1") for (...)
// Each disables an optimisation that may be at fault.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals optimisation(const ProposerInput& input) {
  Proposals found;
  if (input.failure.stage == Stage::args) return found;
  Proposal loops{"Forbid the unrolling of every loop", {}, input.exceeds_limit() ? 0.7 : 0.3};
  Proposal variables{.priority = 0.35, .kind = "volatile"};
  for (const Node& node : input.program.nodes) {
    if (node.is_loop() && is_place(node)) {
      loops.edits.push_back(insertion(node.range.begin, "_Pragma(\"unroll 1\") "));
    }
    if (node.kind == Kind::variable && node.editable && index_in_parent(node) == 0 &&
        node.type->is_numeric() && node.type->space == Space::private_ && !node.type->is_volatile &&
        !node.type->is_const && std::ranges::none_of(node.uses, [](const Node* use) {
          return use->parent->name == "&" && use->parent->kind == Kind::unary;
        })) {
      variables.description = variables.edits.empty() ? fmt::format("Make '{}' volatile", node.name)
                                                      : "Make the private variables volatile";
      variables.edits.push_back(insertion(node.range.begin, "volatile "));
    }
  }
  if (!loops.edits.empty()) found.push_back(std::move(loops));
  if (!variables.edits.empty()) found.push_back(std::move(variables));
  return found;
}

}  // namespace clstress::workarounds
