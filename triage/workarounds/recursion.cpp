// int f(int n) { return n ? f(n - 1) : 1; }  ->  int f(int n) { return n ? 0 : 1; }
// Every cycle of calls includes one to a function that is not defined before its caller.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals recursion(const ProposerInput& input) {
  Proposals found;
  if (input.is_valid()) return found;
  for (const Node& function : input.all(Kind::function)) {
    Proposal proposal{fmt::format("Remove the recursion of '{}'", function.name), {}, 1};
    for (const Node* call : function.uses) {
      if (call->kind != Kind::call || &top_level_of(*call) > &function) continue;
      if (!proposal.edits.empty() && proposal.edits.back().range.covers(call->range)) continue;
      if (const std::optional<Edit> edit = without_call(input, *call))
        proposal.edits.push_back(*edit);
    }
    const bool is_reported = std::ranges::any_of(
        input.program.diagnosis.diagnostics,
        [](const Diagnostic& diagnostic) { return diagnostic.kind == "recursion"; });
    if (is_reported && !proposal.edits.empty()) found.push_back(std::move(proposal));
  }
  return found;
}

}  // namespace clstress::workarounds
