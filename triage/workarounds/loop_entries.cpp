// if (c) goto second; first: a(); second: b();
//   ->  bool skip = c; first: if (!skip) { a(); } skip = false; second: b();
// A loop that is closed by `goto first` then has one way in.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals loop_entries(const ProposerInput& input) {
  Proposals found;
  for (const Node& choice : input.all(Kind::if_)) {
    const Node& block = *choice.parent;
    if (choice.children.size() != 2 || choice[1].kind != Kind::goto_ || block.kind != Kind::block)
      continue;
    const Node* second = choice[1].target;
    if (second == nullptr || second->parent != &block || !second->editable || !choice[0].editable)
      continue;
    const std::size_t from = index_in_parent(choice) + 1;
    const std::size_t to = index_in_parent(*second);
    if (from >= to || block[from].kind != Kind::label || !block[from].editable) continue;
    const Node& start = block[from][0];
    const Node& last = block[to - 1];
    if (!start.editable || !last.editable) continue;

    const std::string skip = input.unused_name("skip");
    const std::string next_line = input.line_break_before(start);
    found.push_back(
        {fmt::format("Enter the loop only at '{}', and skip to '{}' by a flag", block[from].name,
                     second->name),
         {{choice.range, fmt::format("bool {} = {};", skip, input.program.text(choice[0]))},
          insertion(start.range.begin, fmt::format("if (!{}) {{{}", skip, next_line)),
          insertion(last.range.end, fmt::format("{0}}}{0}{1} = false;", next_line, skip))},
         0.9});
  }
  return found;
}

}  // namespace clstress::workarounds
