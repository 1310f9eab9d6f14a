// *p = *p & mask | bits;  ->  *p = 0;
// It breaks the chain from each store to the next load.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals stores(const ProposerInput& input) {
  Proposals found;
  for (const Node& store : input.all(Kind::assignment)) {
    const Node& place = store[0];
    const std::optional<std::string> zero = zero_of(*place.type);
    if (!zero || !place.editable || place.kind == Kind::reference || store[1].kind == Kind::literal)
      continue;
    found.push_back({"Store a constant in " + input.quoted(place.range),
                     {{{place.range.end, store.range.end}, " = " + *zero}},
                     0.3 + 0.4 * risk_of(store[1])});
  }
  return found;
}

}  // namespace clstress::workarounds
