// f(p, a); f(p, b);  ->  for (volatile int turn = 0; turn < 2; ++turn) f(p, turn == 0 ? a : b);
// A compiler that inlines everything then makes one copy of each helper, not two at every level.
#include "core/text.hpp"
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

namespace {

// One call that does what the calls do in turn; nothing where a choice would convert an argument.
std::optional<std::string> merged_call(const ProposerInput& input,
                                       std::span<const Node* const> statements,
                                       const std::string& turn) {
  const Node& last = *call_of(*statements.back());
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < last.children.size(); ++i) {
    std::string choices;
    for (std::size_t n = 0; n < statements.size(); ++n) {
      const Node& call = *call_of(*statements[n]);
      if (call.children.size() != last.children.size() || !call[i].editable) return std::nullopt;
      const std::string text = input.program.text(call[i]);
      if (text == input.program.text(last[i])) continue;
      const bool are_integers =
          call[i].type->kind == TypeKind::integer && last[i].type->kind == TypeKind::integer &&
          call[i].converted->kind == TypeKind::integer && call[i].converted->bytes <= 4;
      if (!are_integers && call[i].type->name != last[i].type->name) return std::nullopt;
      choices += fmt::format("{} == {} ? {} : ", turn, n, text);
    }
    arguments.push_back(choices + input.program.text(last[i]));
  }
  return fmt::format("{}({});", last.name, join(arguments, ", "));
}

const Node* helper_called_by(const Node& statement) {
  const Node* call = call_of(statement);
  return call != nullptr ? call->target : nullptr;
}

}  // namespace

Proposals call_loops(const ProposerInput& input) {
  if (!input.exceeds_limit()) return {};
  const std::string turn = input.unused_name("turn");
  Proposal proposal{
      "Make repeated calls to a helper from one loop, so that it is inlined once", {}, 0.6};
  for (const Node& block : input.all(Kind::block)) {
    for (auto first = block.children.begin(), end = first; first != block.children.end();
         first = end) {
      const Node* helper = helper_called_by(**first);
      end = std::find_if(first, block.children.end(),
                         [&](const Node* next) { return helper_called_by(*next) != helper; });
      if (helper == nullptr || end - first < 2) continue;
      const std::optional<std::string> call = merged_call(input, {first, end}, turn);
      if (!call) continue;
      proposal.edits.push_back({{(*first)->range.begin, end[-1]->range.end},
                                fmt::format("for (volatile int {0} = 0; {0} < {1}; ++{0}) {2}",
                                            turn, end - first, *call)});
    }
  }
  return proposal.edits.empty() ? Proposals() : Proposals{proposal};
}

}  // namespace clstress::workarounds
