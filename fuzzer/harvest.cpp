#include "fuzzer/harvest.hpp"

#include "core/text.hpp"
#include "fuzzer/joining.hpp"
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

bool Harvest::report_failure(const Trial& trial, bool valid) {
  const Outcome& outcome = trial.outcome;
  if (!outcome.kind) return false;
  const bool is_known =
      ++station_.shard.status.hits[outcome.signature] > 1 || station_.knows(outcome.signature);
  station_.suspect(trial.program, outcome, trial.depth, valid, trials_.prelude());
  return is_known;
}

void Harvest::settle(const Candidate& candidate, const Trial& trial, double share,
                     std::span<const Site> sites) {
  const TestCase& test = candidate.parsed_case.test;
  const Outcome& outcome = trial.outcome;
  ++station_.tally().verdicts.at(static_cast<std::size_t>(outcome.verdict));
  const bool is_known = report_failure(trial, candidate.parsed_case.program->diagnosis.conforms());
  const auto gain = static_cast<double>(sites.size());
  const double worth = schedule_.worth_of(gain);
  if (outcome.verdict < Verdict::crash && !outcome.kind)
    offer(candidate, trial, worth, sites, share == 1);
  if (!candidate.parent) {
    // One that joins the corpus is known by its entry.
    if (outcome.verdict >= Verdict::crash || outcome.kind) station_.append(Checked{case_id(test)});
    return;
  }

  constexpr double worth_of_a_finding = 6;
  const bool is_refused =
      outcome.verdict == Verdict::error && !outcome.kind && !candidate.key().empty();
  if (outcome.verdict == Verdict::success) schedule_.add_gain(gain);
  const Yield result{.worth = outcome.kind && !is_known ? worth_of_a_finding : worth,
                     .seconds = share * trial.seconds + candidate.breeding_seconds,
                     .known_failures = is_known || is_refused ? 1.0 : 0.0,
                     .hangs = outcome.verdict == Verdict::hang ? 1.0 : 0.0};
  schedule_.add_yield(*candidate.parent, test, result);
  const double part = 1.0 / static_cast<double>(test.mutations.size());
  for (const MutationStep& step : test.mutations) {
    MutatorYield& yield = station_.tally().mutators[step.mutator];
    ++yield.cases;
    yield.failures += outcome.kind ? 1 : 0;
    yield.sites += part * gain;
    yield.seconds += part * share * trial.seconds;
  }
}

void Harvest::offer(const Candidate& candidate, const Trial& trial, double worth,
                    std::span<const Site> sites, bool alone) {
  const TestCase& test = candidate.parsed_case.test;
  const Outcome& outcome = trial.outcome;
  const bool is_seed = !candidate.parent;
  const bool is_quick =
      !alone || !outcome.warm ||
      outcome.cpu_seconds < 0.05 + 4 * trials_.costs().seconds_for(units_of(1, test.source.size()));
  CorpusEntry entry{
      .id = case_id(test),
      .seed = is_seed,
      .fertile = outcome.verdict == Verdict::success &&
                 (is_seed || (is_quick && candidate.parsed_case.program->diagnosis.valid() &&
                              test.source.size() <= most_parent_bytes)),
      .worth = is_seed ? 1 : worth,
      .bytes = test.source.size(),
      .key = joining_key(test)};
  if (alone) entry.diagnostics = diagnostic_features(outcome, test.source);

  Offer made{entry.diagnostics};
  if (is_seed) made.features.push_back(hash_of(entry.id));
  // While nearly every case reaches something new, only the better ones are worth keeping.
  if (entry.fertile && !is_seed && worth >= 1)
    made.features.insert(made.features.end(), sites.begin(), sites.end());
  made.keep = [this, entry, test] {
    station_.campaign.put_case(Shelf::corpus, test);
    station_.append(entry);
    for (const MutationStep& step : test.mutations) ++station_.tally().mutators[step.mutator].kept;
  };
  if (!made.features.empty()) offers.push_back(std::move(made));
}

}  // namespace clstress
