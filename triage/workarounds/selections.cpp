// f(c ? a : b);  ->  if (c) f(a); else f(b);
// Strings, images, samplers and blocks must often be known when the call is compiled.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals selections(const ProposerInput& input) {
  Proposals found;
  const Program& program = input.program;
  for (const Node& choice : input.all(Kind::conditional)) {
    const Node* statement = choice.parent->parent;
    if (call_of(*statement) != choice.parent || choice.type->is_numeric() ||
        choice.children.size() != 3 || !std::ranges::all_of(choice.children, &Node::editable)) {
      continue;
    }
    const auto call_with = [&](const Node& arm) {
      return edited_text(program.source, statement->range, {{choice.range, program.text(arm)}})
          .value_or("");
    };
    found.push_back(
        {fmt::format("Choose between two calls to '{}', not between two arguments",
                     choice.parent->name),
         {{statement->range,
           fmt::format("if ({}) {}{}else {}", program.text(choice[0]), call_with(choice[1]),
                       input.line_break_before(*statement), call_with(choice[2]))}},
         0.9});
  }
  return found;
}

}  // namespace clstress::workarounds
