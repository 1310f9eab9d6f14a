// a(); if (x) { b(); c(); }  ->  a(); if (x) { c(); }
// The last resort. It shows at least which statement the failure needs.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals statements(const ProposerInput& input) {
  const Diagnostic* mistake = input.program.diagnosis.most_severe(Severity::forbidden);
  Proposals found;
  for (const Node& node : input.program.nodes) {
    const bool is_declaration =
        node.kind == Kind::declaration && node.editable && node.parent->kind != Kind::for_;
    if (!is_place(node) && !is_declaration) continue;
    if (node.kind == Kind::block || node.kind == Kind::label || node.kind == Kind::empty) continue;
    const bool gives_result = node.kind == Kind::return_ && !node.children.empty();
    const bool is_needed =
        is_declaration && std::ranges::any_of(node.children, [](const Node* declared) {
          return !declared->uses.empty();
        });
    if (gives_result || is_needed) continue;
    if (mistake != nullptr && (input.line_of(node.range) > mistake->line ||
                               input.line_of({node.range.end, node.range.end}) < mistake->line)) {
      continue;
    }
    // Of two nested statements, removing the inner one changes the kernel less.
    const double smallness = 1 / (1 + static_cast<double>(subtree(node).size()) / 200);
    found.push_back({"Remove " + input.quoted(node.range),
                     {input.erase_statement(node)},
                     0.75 * risk_of(node) * smallness});
  }
  return found;
}

}  // namespace clstress::workarounds
