// Wrong code in a kernel that the executor cannot run and the user says is defined: its variants
// and the other targets vote.
#include <algorithm>

#include "core/text.hpp"
#include "language/builtin_properties.hpp"
#include "mutators/catalog.hpp"
#include "mutators/mutant.hpp"
#include "oracles/results.hpp"

namespace clstress::oracles {
namespace {

bool is_floating(const Type& type) {
  return (type.kind == TypeKind::vector ? *type.element : type).kind == TypeKind::floating;
}

// Rounding, contraction and denormals give most floating-point operations several results, and
// atomics take effect in any order.
bool has_several_results(const Node& node) {
  // A construct of a SPIR-V module.
  if (node.parent != nullptr && node.parent->kind == Kind::unit &&
      node.kind >= Kind::other_statement) {
    return is_floating(*node.type) || contains(node.name, "Atomic") || contains(node.name, "roup");
  }
  const BuiltinProperties* builtin = node.kind == Kind::call && node.target == nullptr
                                         ? find_builtin_properties(node.name)
                                         : nullptr;
  if (builtin != nullptr && builtin->category == BuiltinCategory::atomic) {
    return node.parent->kind != Kind::expression_statement || !commutes(builtin->atomic);
  }
  // The size of a sub-group is the driver's choice.
  if (builtin != nullptr && contains(node.name, "sub_group")) return true;
  const bool computes = node.kind == Kind::binary || node.kind == Kind::cast ||
                        (node.kind == Kind::call && node.target == nullptr) ||
                        (node.kind == Kind::assignment && node.name != "=") ||
                        (node.is_expression() && node.type->name != node.converted->name);
  return computes && (is_floating(*node.type) || is_floating(*node.converted) ||
                      std::ranges::any_of(node.children, [](const Node* child) {
                        return is_floating(*child->converted);
                      }));
}

// Oclgrind does not detect undefined behaviour in these operations.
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

bool oclgrind_objects(Context& context, bool is_needed) {
  Witness* oclgrind = context.witnesses.strict_oclgrind();
  const std::optional<Outcome> said =
      oclgrind != nullptr ? oclgrind->run(context.job) : std::nullopt;
  if (!said) return is_needed;
  return said->blame == Blame::kernel || !complaint_in(*said).empty() ||
         (is_needed && (said->verdict != Verdict::success || contains(said->output, "FATAL")));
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

// The runs that gave one result.
struct Agreement {
  Execution result;
  std::vector<std::string> voters;
};

void vote(std::vector<Agreement>& agreements, const LaunchPlan& plan, const Outcome& outcome,
          const std::string& voter) {
  const auto same = std::ranges::find_if(
      agreements, [&](const Agreement& one) { return is_right(one.result, outcome); });
  if (same != agreements.end()) {
    same->voters.push_back(voter);
  } else if (Execution result = results_of(plan, outcome);
             !result.values.empty() && has_results(result, outcome)) {
    agreements.push_back({std::move(result), {voter}});
  }
}

}  // namespace

std::string judge_by_vote(Context& context, const LaunchPlan& plan, Outcome& outcome) {
  const std::vector<Node>& nodes = context.program().nodes;
  if (std::ranges::any_of(nodes, has_several_results)) {
    return "floating-point arithmetic, atomics and sub-groups may give several results";
  }
  // --assume-defined applies to the user's own kernel, not to a reducer's candidates.
  const bool is_derived = !context.is_original();
  if (is_derived && std::ranges::any_of(nodes, may_overflow)) return "its arithmetic may overflow";
  if (!context.watchdog.executes_kernels(context.job.deadline)) {
    return executes_nothing;
  }

  // The target's own result comes first. Its variants count only against it: they share its bugs.
  std::vector<Agreement> agreements;
  vote(agreements, plan, outcome, "");
  if (agreements.empty()) return "it writes no buffer";
  const auto variants = equivalents_of(context);
  for (const auto& [variant, how] : variants) {
    vote(agreements, plan, context.run(context.job_for(variant)), how);
  }
  agreements.front().voters.clear();
  for (Witness* peer : context.peers()) {
    if (const auto said = peer->launch(context.job)) vote(agreements, plan, *said, peer->label);
  }

  const Agreement& own = agreements.front();
  const Agreement& winner = *std::ranges::max_element(
      agreements, {}, [](const Agreement& one) { return one.voters.size(); });
  if (&winner == &own) return "";
  const bool has_variant = std::ranges::any_of(variants, [&](const auto& variant) {
    return std::ranges::count(winner.voters, variant.second) != 0;
  });
  if (!has_variant && winner.voters.size() <= own.voters.size() + 1) {
    return "the devices disagree, with no clear majority";
  }
  if (!is_right(own.result, context.run(context.job))) return "its results change from run to run";
  if (oclgrind_objects(context, is_derived)) return "Oclgrind does not find it free of faults";

  Mismatch mismatch = differences(winner.result, outcome).at(0).mismatch;
  mismatch.witnesses = winner.voters;
  mismatch.assumed = true;
  set_wrong_value(context, outcome, std::move(mismatch),
                  winner.voters.front() == variants.front().second);
  return "";
}

}  // namespace clstress::oracles
