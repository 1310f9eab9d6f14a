// float weight(float x);  ->  float weight(float x) { return 0.0f; }
// extern constant int table[4];  ->  constant int table[4] = {0};
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

namespace {

std::optional<Proposal> function_body(const ProposerInput& input, const Node& function) {
  if (function.uses.empty() || body_of(function) != nullptr) return std::nullopt;
  const std::optional<std::string> zero = zero_of(*function.type);
  Proposal proposal{fmt::format("Define the function '{}'", function.name), {}, 1};
  for (const Node* parameter : parameters_of(function)) {
    if (!parameter->name.empty()) continue;
    proposal.edits.push_back(
        insertion(parameter->range.end,
                  " " + input.unused_name(fmt::format("p{}", index_in_parent(*parameter)))));
  }
  proposal.edits.push_back(
      {{function.range.end - 1, function.range.end}, zero ? " { return " + *zero + "; }" : " {}"});
  return proposal;
}

std::optional<Proposal> variable_value(const ProposerInput& input, const Node& variable) {
  const std::size_t at = input.program.text(variable.type_range).find("extern");
  if (at == std::string::npos || !variable.children.empty()) return std::nullopt;
  const auto begin = static_cast<std::uint32_t>(variable.type_range.begin + at);
  return Proposal{fmt::format("Define the variable '{}'", variable.name),
                  {input.erase({begin, begin + 6}),
                   insertion(variable.range.end, " = " + zero_of(*variable.type).value_or("{0}"))},
                  1};
}

}  // namespace

Proposals definitions(const ProposerInput& input) {
  Proposals found;
  if (input.is_valid()) return found;
  for (const Node& function : input.all(Kind::function)) {
    if (auto proposal = function_body(input, function)) found.push_back(std::move(*proposal));
  }
  for (const Node& variable : input.all(Kind::variable)) {
    if (auto proposal = variable_value(input, variable)) found.push_back(std::move(*proposal));
  }
  return found;
}

}  // namespace clstress::workarounds
