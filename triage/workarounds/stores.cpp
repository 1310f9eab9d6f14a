// *p = *p & mask;  ->  { volatile int value = *p & mask; *p = value; }
// The optimiser can then no longer follow a value from its load to its store.
#include "language/spelling.hpp"
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals stores(const ProposerInput& input) {
  const Program& program = input.program;
  const std::string name = input.unused_name("value");
  Proposal proposal{"Pass each stored value through a volatile variable", {}, 0.34};
  for (const Node& store : input.all(Kind::assignment)) {
    const Node& statement = *store.parent;
    const Node& place = store[0];
    if (statement.kind != Kind::expression_statement || !is_place(statement) || !place.editable ||
        !store[1].type->is_numeric() || place.kind == Kind::reference || !store[1].editable ||
        store[1].kind == Kind::literal) {
      continue;
    }
    proposal.edits.push_back(
        {statement.range,
         fmt::format("{{ volatile {} = {}; {} {} {}; }}",
                     declare(unqualified(*store[1].type), name), program.text(store[1]),
                     program.text(place), store.name, name)});
  }
  return proposal.edits.empty() ? Proposals() : Proposals{proposal};
}

}  // namespace clstress::workarounds
