// Chooses an engine's next step of triage. A suspect is confirmed; its finding is then compared
// with the baseline, reduced, diagnosed, run on other versions of its driver, and explained.
#pragma once

#include <functional>

#include "triage/steps.hpp"
#include "triage/time_budget.hpp"

namespace clstress {

class TriagePipeline {
 public:
  TriagePipeline(ShardState& state, TimeBudget& budget, SuspectQueue& queue,
                 const TriageSettings& settings, const Conditions& conditions);

  bool has_work() { return next_step(true).has_value(); }
  // Takes the most urgent step that the budget allows, and says whether there was one.
  bool run_next(bool is_idle);

 private:
  using Allowance = TimeBudget::Allowance;

  struct Step {
    const char* activity;
    std::function<void()> run;
    bool is_repeat = false;
  };

  std::optional<Step> next_step(bool is_idle);
  std::vector<const IndexedFinding*> findings_by_urgency();
  bool is_repeat(const IndexedFinding& indexed);
  bool must_wait(const Suspected& suspect, const Allowance& allowed, bool holds_large_results);
  std::optional<Step> next_for_grouping(const Allowance& allowed);
  std::optional<Step> next_reduction(const IndexedFinding& indexed, const Allowance& allowed);
  std::optional<Step> next_confirmation(const Allowance& allowed, bool holds_large_results);
  std::optional<Step> next_step_for(const IndexedFinding& indexed, const Allowance& allowed);

  ShardState& state_;
  TimeBudget& budget_;
  SuspectQueue& queue_;
  const TriageSettings& settings_;
  Conditions conditions_;
  TriageSteps steps_;
  bool has_marks_ = false;
};

}  // namespace clstress
