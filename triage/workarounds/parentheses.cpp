// enqueue_kernel(q, f, n, (job))  ->  enqueue_kernel(q, f, n, job)
// A front end that expects a certain kind of argument can forget to look through them.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals parentheses(const ProposerInput& input) {
  Proposals found;
  for (const Node& node : input.all(Kind::parentheses)) {
    const Node& inner = without_parentheses(node);
    const bool is_whole = node.parent->kind == Kind::call || node.parent->kind == Kind::variable;
    if (!is_whole || !inner.editable || inner.name == ",") continue;
    found.push_back({"Remove the parentheses around " + input.quoted(inner.range),
                     {{node.range, input.program.text(inner)}},
                     inner.type->is_numeric() ? 0.1 : 0.9});
  }
  return found;
}

}  // namespace clstress::workarounds
