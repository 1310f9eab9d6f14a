// int n = 3;  ->  volatile int n = 3;
// for (...)  ->  _Pragma("unroll 1") for (...)
// Each hides from the optimiser what it stumbles over.
#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

Remedies optimisation(const Patient& patient) {
  Remedies found;
  if (patient.failure.stage == Stage::args) return found;
  Remedy loops{"Forbid the unrolling of every loop", {}, patient.blows_up() ? 0.7 : 0.3};
  Remedy variables{"", {}, 0.35};
  for (const Node& node : patient.program.nodes) {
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

}  // namespace clstress::remedies
