// if (c) { work(); barrier(f); }  ->  if (c) { work(); } barrier(f);
// One more barrier does no harm where every work-item is sure to reach it.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals barriers(const ProposerInput& input) {
  Proposal proposal{"Move each barrier that ends an 'if' to just after it", {}, 0.9};
  for (const Node& choice : input.all(Kind::if_)) {
    if (choice.children.size() != 2 || choice.parent->kind != Kind::block) continue;
    const Node& then = choice[1];
    const Node& last =
        then.kind == Kind::block && !then.children.empty() ? *then.children.back() : then;
    const Node* call = call_of(last);
    if (call == nullptr || call->target != nullptr || !call->name.ends_with("barrier")) continue;
    proposal.edits.push_back(input.erase_statement(last));
    proposal.edits.push_back(
        insertion(choice.range.end, input.line_break_before(choice) + input.program.text(last)));
    const Node& function = *choice.parent->parent;
    if (!function.is_kernel || contains_kind(function, Kind::return_) ||
        contains_kind(function, Kind::goto_)) {
      proposal.meaning = Meaning::changed;
    }
  }
  return proposal.edits.empty() ? Proposals() : Proposals{proposal};
}

}  // namespace clstress::workarounds
