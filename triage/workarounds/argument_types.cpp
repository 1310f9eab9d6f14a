// kernel void k(float3 v) { f(v); }  ->  kernel void k(float4 v) { f(v.xyz); }
// kernel void k(constant int *table)  ->  kernel void k(const __global int *table)
// The host passes the same bytes for either.
#include "language/numeric.hpp"
#include "language/spelling.hpp"
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals argument_types(const ProposerInput& input) {
  Proposals found;
  for (const Node& parameter : input.all(Kind::parameter)) {
    if (!parameter.parent->is_kernel || parameter.name.empty()) continue;
    const std::optional<Numeric> numeric = numeric_of(*parameter.type);
    if (numeric && numeric->width == 3 && std::ranges::all_of(parameter.uses, &Node::editable)) {
      const std::string wider = numeric->with_width(4).name();
      Proposal& proposal =
          found.emplace_back(Proposal{fmt::format("Pass '{}' as a {}", parameter.name, wider),
                                      {{parameter.type_range, wider + " "}},
                                      0.45});
      proposal.kind = "wider";
      for (const Node* use : parameter.uses)
        proposal.edits.push_back(insertion(use->range.end, ".xyz"));
    } else if (parameter.type->points_to(Space::constant) && can_spell(*parameter.type)) {
      Type element = *parameter.type->element;
      element.space = Space::global;
      element.is_const = true;
      found.push_back({fmt::format("Pass '{}' as const __global, not __constant", parameter.name),
                       {{parameter.range, declare(pointer_to(element), parameter.name)}},
                       0.25});
    }
  }
  return found;
}

}  // namespace clstress::workarounds
