// One case as the oracles see it, and the oracles themselves.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "oracles/classifier.hpp"
#include "oracles/comparison.hpp"
#include "oracles/witnesses.hpp"

namespace clstress::oracles {

struct Context {
  Watchdog& watchdog;
  Parser& parser;
  Witnesses& witnesses;
  const Conditions& conditions;
  Job job;
  std::shared_ptr<const Program> parsed;  // Null until something needs it.
  std::optional<std::vector<Execution>> executed;
  double executor_seconds = 0;
  std::vector<Site> sites;  // Reached by the runs of variants.

  const Target& target() const { return watchdog.target(); }
  const TestCase& test() const { return job.test; }
  bool uses(Oracle oracle) const { return conditions.oracles.contains(oracle); }
  bool is_reducing() const { return !conditions.reduced_from.empty(); }
  // Whether it is the user's own kernel, and not a mutant or a reducer's candidate.
  bool is_original() const;
  std::vector<Witness*> peers() { return witnesses.peers(conditions.peers, target()); }

  const Program& program();
  // The reference executor's answer for each kernel.
  const std::vector<Execution>& executions();
  // The job, for another case.
  Job job_for(const TestCase& variant);
  // The job, launching only this kernel.
  Job job_for_kernel(const std::string& kernel) const;
  // On the target itself.
  Outcome run(const Job& variant);
};

// Makes the outcome a finding. The last two arguments go into its signature.
void set_finding(Outcome& outcome, FindingKind kind, Failure failure, std::string message);

// Each of these makes the outcome of the context's job a finding, or leaves it as it is.
void judge_refusal(Context& context, Outcome& outcome);
void judge_acceptance(Context& context, Outcome& outcome);
void judge_results(Context& context, Outcome& outcome);
void judge_refused_argument(Context& context, Outcome& outcome);
void judge_cost(Context& context, Outcome& outcome);
// On the route `spirv`: takes a finding back if the module or its producer may be at fault.
void withdraw_unless_drivers_fault(Context& context, Outcome& outcome);

// Whether the job must read its buffers back, for judge_results().
bool needs_results(const TestCase& test, const Conditions& conditions);
// Why the results of this kernel cannot be judged, for the user; empty when they can.
std::string obstacle_to_judging(Context& context, const Execution& expected);
// Asks the oracles that are on, until one has a finding.
void apply_oracles(Context& context, Outcome& outcome);

}  // namespace clstress::oracles
