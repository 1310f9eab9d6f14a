// *p = *p & mask | bits;  ->  *p = 0;
// It breaks the chain from each store to the next load.
#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

Remedies stores(const Patient& patient) {
  Remedies found;
  for (const Node& store : patient.all(Kind::assignment)) {
    const Node& place = store[0];
    const std::optional<std::string> zero = zero_of(*place.type);
    if (!zero || !place.editable || place.kind == Kind::reference || store[1].kind == Kind::literal)
      continue;
    found.push_back({"Store a constant in " + patient.quoted(place.range),
                     {{{place.range.end, store.range.end}, " = " + *zero}},
                     0.3 + 0.4 * suspicion_of(store[1])});
  }
  return found;
}

}  // namespace clstress::remedies
