// Wrong code in a kernel that the user vouches for: its variants and the other targets vote.
#include <algorithm>
#include <cstring>
#include <map>

#include "core/text.hpp"
#include "mutators/catalog.hpp"
#include "mutators/mutant.hpp"
#include "oracles/results.hpp"

namespace clstress::oracles {
namespace {

using Result = std::vector<ExpectedScalar>;

bool is_floating(const Type& type) {
  return (type.kind == TypeKind::vector ? *type.element : type).kind == TypeKind::floating;
}

// Rounding, contraction and denormals give nearly every floating-point operation some latitude, and
// atomics take effect in any order.
bool has_latitude(const Node& node) {
  if (node.kind == Kind::call && node.target == nullptr && node.name.starts_with("atom")) {
    return node.parent->kind != Kind::expression_statement || contains(node.name, "ch") ||
           contains(node.name, "store");
  }
  const bool computes = node.kind == Kind::binary || node.kind == Kind::cast ||
                        (node.kind == Kind::call && node.target == nullptr) ||
                        (node.kind == Kind::assignment && node.name != "=") ||
                        (node.is_expression() && node.type->name != node.converted->name);
  return computes && (is_floating(*node.type) || is_floating(*node.converted) ||
                      std::ranges::any_of(node.children, [](const Node* child) {
                        return is_floating(*child->converted);
                      }));
}

// Oclgrind sees none of these go wrong.
bool may_overflow(const Node& node) {
  if (node.kind != Kind::binary && node.kind != Kind::assignment && node.kind != Kind::unary)
    return false;
  if (!node.type->is_numeric() || node.needs_constant || node.name == "=") return false;
  const Node& last = *node.children.back();
  if (node.name.starts_with('/') || node.name.starts_with('%')) return last.value.value_or(0) == 0;
  const Type& lane =
      last.converted->kind == TypeKind::vector ? *last.converted->element : *last.converted;
  const bool is_sum = node.name.starts_with('+') || node.name.starts_with('-') ||
                      (node.name.starts_with('*') && node.kind != Kind::unary);
  return is_sum && lane.is_signed && (node.kind != Kind::unary || !last.value);
}

bool referee_objects(Context& context, bool is_needed) {
  Peer* referee = context.witnesses.strict_referee();
  const std::optional<Outcome> said = referee != nullptr ? referee->run(context.job) : std::nullopt;
  if (!said) return is_needed;
  constexpr std::array complaints{"Invalid ", "Uninitialized", "data race", "divergence",
                                  "Unaligned"};
  return said->blame == Blame::kernel ||
         (is_needed && (said->verdict != Verdict::success || contains(said->output, "FATAL"))) ||
         std::ranges::any_of(complaints,
                             [&](const char* phrase) { return contains(said->output, phrase); });
}

// Every scalar of the buffers, and none of their padding. Empty when the kernel was not run.
Result result_of(const LaunchPlan& plan, const Outcome& outcome) {
  Result result;
  if (outcome.verdict != Verdict::success || outcome.blame) return result;
  for (std::size_t i = 0; i < plan.arguments.size(); ++i) {
    const KernelArgument& argument = plan.arguments[i].argument;
    const auto buffer = outcome.buffers.find(plan.kernel + "." + argument.name);
    if (buffer == outcome.buffers.end() || argument.bytes == 0) continue;
    for (std::uint64_t at = 0; at + argument.bytes <= buffer->second.size(); at += argument.bytes) {
      for (const ScalarField& field : argument.fields) {
        ExpectedScalar& scalar =
            result.emplace_back(ExpectedScalar{i, at + field.offset, std::min(field.bytes, 8U)});
        std::memcpy(&scalar.bits, &buffer->second[scalar.offset], scalar.bytes);
      }
    }
  }
  return result;
}

std::vector<std::pair<TestCase, std::string>> equivalents_of(Context& context) {
  std::vector<Mutator> mutators = all_mutators();
  std::erase_if(mutators, [](const Mutator& mutator) {
    return mutator.intent != Intent::equivalent || !mutator.name.starts_with("inject-dead");
  });
  std::vector variants{other_optimisation(context.test())};
  Random random(hash_of(context.test().source));
  if (const auto mutant = make_mutant({context.test(), context.parsed},
                                      {.mutators = mutators, .steps = 4}, context.parser, random)) {
    variants.emplace_back(mutant->test, "with code added that never runs");
  }
  return variants;
}

struct Party {
  Expectation result;
  std::vector<std::string> voters;
};

void vote(std::vector<Party>& parties, const LaunchPlan& plan, const Outcome& outcome,
          const std::string& voter) {
  const auto party = std::ranges::find_if(
      parties, [&](const Party& one) { return one.result.is_met_by(outcome); });
  if (party != parties.end()) {
    party->voters.push_back(voter);
  } else if (Result result = result_of(plan, outcome); !result.empty()) {
    parties.push_back({{plan, {.scalars = std::move(result)}}, {voter}});
  }
}

}  // namespace

void judge_by_vote(Context& context, const LaunchPlan& plan, Outcome& outcome) {
  const std::vector<Node>& nodes = context.program().nodes;
  if (std::ranges::any_of(nodes, has_latitude)) {
    outcome.hint =
        "results were not compared: floating-point arithmetic and atomics may give several";
    return;
  }
  // The user's word is for their own kernel, not for what a reducer makes of it.
  const std::string& vouched = context.conditions.reduced_from;
  const bool is_derived = !vouched.empty() && vouched != context.test().source;
  if (is_derived && std::ranges::any_of(nodes, may_overflow)) return;

  // The target's own result is the first party. Its variants count only against it: they share its
  // bugs.
  std::vector<Party> parties;
  vote(parties, plan, outcome, "");
  if (parties.empty()) return;
  const auto variants = equivalents_of(context);
  for (const auto& [variant, how] : variants)
    vote(parties, plan, context.run(context.job_for(variant)), how);
  parties.front().voters.clear();
  for (Peer* peer : context.peers()) {
    if (const auto said = peer->run(context.job))
      vote(parties, plan, *said, "on " + peer->target().name);
  }

  const Party& winner = *std::ranges::max_element(
      parties, {}, [](const Party& party) { return party.voters.size(); });
  const bool has_variant = std::ranges::any_of(
      winner.voters, [](const std::string& voter) { return !voter.starts_with("on "); });
  if (&winner == &parties.front() ||
      (!has_variant && winner.voters.size() <= parties.front().voters.size() + 1))
    return;
  if (!parties.front().result.is_met_by(context.run(context.job)) ||
      referee_objects(context, is_derived))
    return;

  Mismatch mismatch = winner.result.mismatch_at(*winner.result.first_wrong(outcome), outcome);
  mismatch.witnesses = winner.voters;
  mismatch.assumed = true;
  set_wrong_code(outcome, context.test(), std::move(mismatch),
                 winner.voters.front() == variants.front().second);
}

}  // namespace clstress::oracles
