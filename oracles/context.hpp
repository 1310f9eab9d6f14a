// One case before the oracles: what they may ask about it, and the oracles themselves.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "oracles/classifier.hpp"
#include "oracles/witnesses.hpp"

namespace clstress::oracles {

struct Context {
  Watchdog& watchdog;
  Parser& parser;
  Witnesses& witnesses;
  const Conditions& conditions;
  const Job& job;
  std::shared_ptr<const Program> parsed;  // Null until something needs it.
  std::vector<Site> sites;                // That the variants have reached.

  const Target& target() const { return watchdog.target(); }
  const TestCase& test() const { return job.test; }
  bool uses(Oracle oracle) const { return conditions.oracles.contains(oracle); }
  std::vector<Peer*> peers() { return witnesses.peers(conditions.peers, target()); }

  const Program& program();
  // The job, for another case.
  Job job_for(const TestCase& variant);
  // On the target itself.
  Outcome run(const Job& variant);
};

// Makes the outcome a finding. The last two are of its signature.
void set_finding(Outcome& outcome, FindingKind kind, Failure failure, std::string message);

// Each of these convicts the outcome of the context's job, or leaves it as it is.
void judge_refusal(Context& context, Outcome& outcome);
void judge_acceptance(Context& context, Outcome& outcome);
void judge_results(Context& context, Outcome& outcome);
void judge_refused_argument(Context& context, Outcome& outcome);
void judge_cost(Context& context, Outcome& outcome);

// Whether the job must read its buffers back, for judge_results().
bool needs_results(const TestCase& test, const Conditions& conditions);
// Why the case's results cannot be compared, for the user; empty when they can.
std::string obstacle_to_comparing(Context& context);
// Asks the oracles that are on, until one convicts.
void apply_oracles(Context& context, Outcome& outcome);

}  // namespace clstress::oracles
