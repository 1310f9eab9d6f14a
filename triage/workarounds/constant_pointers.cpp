// constant node ring = {7, &ring};  ->  constant node ring = {7, 0};
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals constant_pointers(const ProposerInput& input) {
  Proposals found;
  for (const Node& variable : input.all(Kind::variable)) {
    Proposal proposal{fmt::format("Leave the pointers in '{}' null", variable.name), {}, 0.95};
    for (const Node& part : subtree(variable)) {
      const bool is_element =
          part.parent == &variable || part.parent->kind == Kind::initialiser_list;
      if (is_element && part.editable && part.needs_constant &&
          part.kind != Kind::initialiser_list &&
          (contains_kind(part, Kind::reference) || contains_kind(part, Kind::string)) &&
          (part.converted->kind == TypeKind::pointer || part.converted->kind == TypeKind::array)) {
        proposal.edits.push_back({part.range, "0"});
      }
    }
    if (!proposal.edits.empty()) found.push_back(std::move(proposal));
  }
  return found;
}

}  // namespace clstress::workarounds
