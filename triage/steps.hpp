// The steps that make a suspect into a finding that can be filed. Each writes its result to the
// campaign's log, so any later command can carry on from it.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "store/known_file.hpp"
#include "triage/known_bugs.hpp"
#include "triage/suspect_queue.hpp"

namespace clstress {

struct ReductionState;

struct TriageSettings {
  bool reduce = true;
  bool keep_names = false;
  std::vector<KnownFinding> known;
  std::optional<Target> baseline;
  bool has_input_files = false;  // Whether the suspects are a user's files.
};

// Each step has a classifier of its own: without coverage, which must neither cause nor hide a
// finding, and with no process that outlasts the step.
class TriageSteps {
 public:
  // The depth in `conditions` is not used.
  TriageSteps(ShardState& state, SuspectQueue& queue, const TriageSettings& settings,
              const Conditions& conditions);

  // Of a record or suspect: whether this command can do no more for it.
  bool is_abandoned(const std::string& id) const { return abandoned_.contains(id); }

  void confirm_suspect(const Suspected& suspect);
  // On a build of the driver where the finding has not been seen.
  void learn_signature(const Finding& finding);
  void compare_with_baseline(const Finding& finding);
  // The other given versions of its driver that it has not been run on.
  std::vector<const Target*> untried_versions(const IndexedFinding& indexed) const;
  void try_version(const Finding& finding, const Target& version);
  // For one slice of time.
  void reduce_finding(IndexedFinding indexed);
  void diagnose_finding(IndexedFinding indexed);
  void explain_finding(IndexedFinding indexed);
  void try_cure(const IndexedFinding& with_workaround, const IndexedFinding& other);

 private:
  Conditions conditions_for(const TestCase& test, Depth depth) const;
  void record(IndexedFinding& indexed, Parser& parser);
  void link(const std::string& record_id, const Signature& signature);
  void recognise(IndexedFinding& indexed, Classifier& classifier);
  void measure_again(Finding& finding, Classifier& classifier);
  void queue_other_failures(std::vector<FailingCase> others, const Finding& finding,
                            Parser& parser);

  ShardState& state_;
  SuspectQueue& queue_;
  const TriageSettings& settings_;
  Conditions conditions_;
  Machine machine_;
  KnownBugs known_bugs_;
  std::map<std::string, Target> other_versions_;  // Of its driver, by version.
  // The states of unfinished reductions, so that the next slice repeats no tests. Not stored.
  std::map<std::string, std::shared_ptr<ReductionState>> unfinished_;
  std::set<std::string> abandoned_;
  std::set<std::string> corrupting_memory_;
  std::optional<std::vector<Target>> other_targets_;
};

}  // namespace clstress
