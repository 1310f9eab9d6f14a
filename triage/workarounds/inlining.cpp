// int helper(int x)  ->  __attribute__((noinline)) int helper(int x)
// Or always_inline, for a back end that is bad at calls.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals inlining(const ProposerInput& input) {
  Proposals found;
  for (const std::string attribute : {"noinline", "always_inline"}) {
    const bool is_barrier = attribute == "noinline";
    if (!is_barrier && input.exceeds_limit()) continue;
    Proposal proposal{.priority = !is_barrier             ? 0.3
                                  : input.exceeds_limit() ? 0.85
                                                          : 0.4,
                      .kind = attribute};
    for (const Node& function : input.all(Kind::function)) {
      if (!is_helper(function)) continue;
      proposal.description = fmt::format(
          "Mark {} {}", proposal.edits.empty() ? "'" + function.name + "'" : "every helper",
          attribute);
      proposal.edits.push_back(
          insertion(function.range.begin, "__attribute__((" + attribute + ")) "));
    }
    if (!proposal.edits.empty()) found.push_back(std::move(proposal));
  }
  return found;
}

}  // namespace clstress::workarounds
