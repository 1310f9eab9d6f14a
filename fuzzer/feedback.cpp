#include "fuzzer/feedback.hpp"

#include "core/text.hpp"
#include "core/tuning.hpp"
#include "language/joining.hpp"
#include "signatures/message.hpp"

namespace clstress {
namespace {

constexpr std::size_t most_parent_bytes = 1 << 20;

std::vector<Feature> diagnostic_features(const Outcome& outcome, const std::string& source) {
  constexpr std::size_t most = 8;
  std::vector<Feature> features{hash_of(fmt::format(
      "{} {} {}", name_of(outcome.verdict), name_of(outcome.reason), name_of(outcome.stage)))};
  for (const std::string_view line : split(outcome.log, '\n')) {
    if (features.size() < most && (contains(line, "error: ") || contains(line, "warning: "))) {
      features.push_back(hash_of(normalised_message(std::string(line), source)));
    }
  }
  return features;
}

}  // namespace

void Feedback::add_entry(const CorpusEntry& entry) {
  if (entry.fertile) schedule_.add_parent(entry);
  diagnostics_.insert(entry.diagnostics.begin(), entry.diagnostics.end());
}

void Feedback::add_dropped(Batch batch, const Trial& failed) {
  const double share = 1.0 / static_cast<double>(batch.size());
  ++state_.shard().status.hits[failed.outcome.signature];
  for (const Candidate& candidate : batch) {
    schedule_.add_yield(*candidate.parent, candidate.parsed_case.test,
                        {.seconds = share * failed.seconds,
                         .known_failures = share,
                         .hangs = failed.outcome.verdict == Verdict::hang ? share : 0});
  }
}

void Feedback::add(const Candidate& candidate, const Trial& trial, double share,
                   std::span<const Site> sites) {
  const TestCase& test = candidate.parsed_case.test;
  const Outcome& outcome = trial.outcome;
  ++state_.tally().verdicts.at(static_cast<std::size_t>(outcome.verdict));
  const bool is_known =
      outcome.kind && suspects_.report(executor_.failure_of(
                          trial, candidate.parsed_case.program->diagnosis.conforms()));
  const auto gain = static_cast<double>(sites.size());
  const double worth = schedule_.worth_of(gain);
  if (outcome.verdict < Verdict::crash && !outcome.kind)
    keep_if_new(candidate, trial, worth, sites, share == 1);
  if (!candidate.parent) {
    // A seed that joins the corpus is known by its entry, and one that was killed runs on resume.
    if ((outcome.verdict >= Verdict::crash || outcome.kind) && !outcome.killed_from_outside)
      state_.append(Checked{case_id(test)});
    return;
  }

  const bool is_refused =
      outcome.verdict == Verdict::error && !outcome.kind && !candidate.key().empty();
  if (outcome.verdict == Verdict::success) schedule_.add_gain(gain);
  const Yield result{.worth = outcome.kind && !is_known ? tuning.worth_of_a_finding : worth,
                     .seconds = share * trial.seconds + candidate.mutating_seconds,
                     .known_failures = is_known || is_refused ? 1.0 : 0.0,
                     .hangs = outcome.verdict == Verdict::hang ? 1.0 : 0.0};
  schedule_.add_yield(*candidate.parent, test, result);
  const double part = 1.0 / static_cast<double>(test.mutations.size());
  for (const MutationStep& step : test.mutations) {
    MutatorYield& yield = state_.tally().mutators[step.mutator];
    ++yield.cases;
    yield.failures += outcome.kind ? 1 : 0;
    yield.sites += part * gain;
    yield.seconds += part * share * trial.seconds;
  }
}

void Feedback::keep_if_new(const Candidate& candidate, const Trial& trial, double worth,
                           std::span<const Site> sites, bool alone) {
  const TestCase& test = candidate.parsed_case.test;
  const Outcome& outcome = trial.outcome;
  const bool is_seed = !candidate.parent;
  const bool is_valid = candidate.parsed_case.program->diagnosis.valid();
  const bool is_quick = !alone || !outcome.warm ||
                        outcome.cpu_seconds < 0.05 + 4 * executor_.costs().seconds_for(
                                                             units_of(1, test.source.size()));
  CorpusEntry entry{.id = case_id(test),
                    .seed = is_seed,
                    // A seed with a mistake is refused, and is still to be mutated.
                    .fertile = is_seed ? outcome.verdict == Verdict::success || !is_valid
                                       : outcome.verdict == Verdict::success && is_valid &&
                                             is_quick && test.source.size() <= most_parent_bytes,
                    .worth = is_seed ? 1 : worth,
                    .bytes = test.source.size(),
                    .key = joining_key(test)};
  if (alone) entry.diagnostics = diagnostic_features(outcome, test.source);

  // While nearly every case reaches something new, only the better ones are worth keeping.
  const bool has_sites = entry.fertile && worth >= 1 && !sites.empty();
  const auto is_new = [&](Feature diagnostic) { return !diagnostics_.contains(diagnostic); };
  if (!is_seed && !has_sites && std::ranges::none_of(entry.diagnostics, is_new)) return;
  state_.campaign().put_case(CaseFolder::corpus, test);
  state_.append(entry);
  for (const MutationStep& step : test.mutations) ++state_.tally().mutators[step.mutator].kept;
  if (!entry.fertile) return;
  // The first build reaches every site that all builds do, which says nothing about its seed.
  if (is_seed) features_.push_back(hash_of(entry.id));
  if (!is_seed) features_.insert(features_.end(), sites.begin(), sites.end());
  std::ranges::copy_if(entry.diagnostics, std::back_inserter(features_), is_new);
}

}  // namespace clstress
