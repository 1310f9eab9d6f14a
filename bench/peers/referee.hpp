// Runs another fuzzer's cases as a campaign runs its own: the same warm, guarded builds under
// coverage, and the same confirmation in a fresh worker.
#pragma once

#include <set>

#include "language/guard.hpp"
#include "triage/confirm.hpp"

namespace clstress {

class Referee {
 public:
  Referee(const Target& target, double seconds)
      : warm_(target, &coverage_, Restarts::forked),
        fresh_(target),
        deadline_(steady_now() + seconds) {}

  Parser& parser() { return warm_.parser(); }

  // Returns the new sites. Throws Interrupted when the time is up.
  std::vector<Site> judge(TestCase test) {
    Conditions conditions{
        .depth = warm_.target().back_end_depth, .limits = {.timeout = 10}, .deadline = deadline_};
    if (conditions.depth == Depth::launch) {
      test = with_guard(test, *parser().parse(test)).value_or(test);
      if (!is_guarded(test)) conditions.depth = Depth::binary;
    }
    Outcome outcome = warm_.classify(test, conditions);
    ++cases_;
    built_ += outcome.verdict == Verdict::success ? 1 : 0;
    if (outcome.verdict >= Verdict::crash) coverage_.forget(std::exchange(outcome.sites, {}));
    if (outcome.kind && !signatures_.contains(outcome.signature)) {
      const ObservedFailure sighting{.signature = outcome.signature,
                                     .is_hang = is_runaway(outcome)};
      if (const auto confirmed = confirm(test, sighting, fresh_, conditions)) {
        if (signatures_.empty()) first_ = watch_.seconds();
        const Signature& signature = confirmed->finding.signature;
        if (signatures_.insert(signature).second)
          fmt::print(stderr, "{}\n", signature_text(signature));
      }
    }
    return outcome.sites;
  }

  // Cases, those that built, sites, findings, and the seconds to the first.
  void print() const {
    fmt::print("{} {} {} {} {}\n", cases_, built_, coverage_.size(), signatures_.size(),
               signatures_.empty() ? "none" : fmt::format("{:.0f}", first_));
  }

 private:
  Coverage coverage_;
  Classifier warm_;
  Classifier fresh_;
  double deadline_;
  Stopwatch watch_;
  std::set<Signature> signatures_;
  std::uint64_t cases_ = 0;
  std::uint64_t built_ = 0;
  double first_ = 0;
};

}  // namespace clstress
