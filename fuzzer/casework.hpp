// What a failure needs after it is saved: confirming, comparing with a baseline, reducing and
// explaining. Each step is written to the ledger, so any later command can carry on.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "fuzzer/station.hpp"

namespace clstress {

struct ReductionState;

// Whether each run of it lasts until a limit ends it.
bool takes_the_limit(const Finding& finding);
bool takes_the_limit(const Suspected& suspect);

// Marks the findings that the plan lists as known.
void apply_marks(Station& station, Classifier& classifier);

// Each step has a classifier of its own: without coverage, which must neither cause nor hide a
// finding, and with no process that outlasts the step.
class Casework {
 public:
  explicit Casework(Station& station);

  // Of a finding or suspect: whether this command leaves it as it is.
  bool is_abandoned(const std::string& id) const { return abandoned_.contains(id); }
  unsigned attempts_to_reduce(const Finding& finding) { return attempts_[finding.id]; }

  void judge(const Suspected& suspect);
  void learn_signature(const Finding& finding);
  void compare(const Finding& finding);
  void shrink(Finding finding, unsigned revision);
  void account_for(Finding finding, unsigned revision);

 private:
  // Another failure, that a candidate of a reduction met.
  struct Sidetrack {
    TestCase test;
    Outcome outcome;
  };

  void link(const Finding& finding, const Signature& signature);
  void measure_again(Finding& finding, Classifier& classifier);
  void follow(std::vector<Sidetrack> sidetracks, const Finding& finding, Classifier& classifier);

  Station& station_;
  Machine machine_;
  std::map<std::string, unsigned> attempts_;
  std::map<std::string, std::shared_ptr<ReductionState>> unfinished_;
  std::set<std::string> abandoned_;
  std::set<std::string> wandering_;
  std::optional<std::vector<Target>> others_;
};

}  // namespace clstress
