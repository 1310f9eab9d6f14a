// What a failure needs after it is saved: confirming, comparing with a baseline, reducing and
// explaining. The ledger says what is still to do, so any later command can carry on.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "fuzzer/station.hpp"

namespace clstress {

struct ReductionState;

// Marks the findings that the plan lists as known.
void apply_marks(Station& station, Examiner& examiner);

class Chores {
 public:
  explicit Chores(Station& station);

  // The most urgent one that its share of the time allows. When `unhurried`, as there are no more
  // cases to run, every share is unbounded.
  std::function<void()> next(bool unhurried);

 private:
  struct Allowance {
    bool ordinary = false;
    bool for_hangs = false;
  };

  Allowance allowance(bool unhurried);
  std::function<void()> next_suspect(const Allowance& allowed);
  std::function<void()> next_for(const IndexedFinding& indexed, const Allowance& allowed);

  void judge(const Suspected& suspect);
  void learn_signature(const Finding& finding);
  void compare(const Finding& finding);
  void shrink(Finding finding, unsigned revision);
  void account_for(Finding finding, unsigned revision);

  Station& station_;
  Examiner examiner_;  // Has no coverage, which must neither cause nor hide a finding.
  Machine machine_;
  bool has_marks_ = false;
  std::map<std::string, unsigned> attempts_;  // To reduce, by finding.
  std::map<std::string, std::shared_ptr<ReductionState>> unfinished_;
  std::set<std::string> abandoned_;  // Findings that this command leaves as they are.
  std::optional<std::vector<Target>> others_;
};

}  // namespace clstress
