// x = f(a) + f(b); f(c);  ->  x = 0 + 0;
// All calls of one function go together, since any that is left would hit the same bug.
#include <map>

#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals calls(const ProposerInput& input) {
  std::map<std::string, std::vector<const Node*>> by_name;
  for (const Node& call : input.all(Kind::call)) {
    std::vector<const Node*>& same = by_name[call.name];
    if (same.empty() || !is_within(call, *same.back())) same.push_back(&call);
  }
  Proposals found;
  for (const auto& [name, same] : by_name) {
    Proposal proposal{
        fmt::format("Do without the {} to '{}'", same.size() == 1 ? "call" : "calls", name)};
    for (const Node* call : same) {
      if (const std::optional<Edit> edit = without_call(input, *call))
        proposal.edits.push_back(*edit);
      proposal.priority = std::max(proposal.priority, 0.8 * risk_of(*call));
    }
    if (!name.empty() && proposal.edits.size() == same.size()) found.push_back(std::move(proposal));
  }
  return found;
}

}  // namespace clstress::workarounds
