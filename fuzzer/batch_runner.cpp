#include "fuzzer/batch_runner.hpp"

#include "core/tuning.hpp"

namespace clstress {

std::size_t BatchRunner::run(Batch batch) {
  if (batch.empty()) return 0;
  const std::optional<Trial> trial = executor_.run(batch);
  if (!trial) return run_in_halves(batch);
  const Outcome& outcome = trial->outcome;
  if (outcome.verdict == Verdict::hang) timed_out_seconds_ += outcome.seconds;
  const bool failed = outcome.verdict != Verdict::success || outcome.kind;

  // The sites of a crash, a hang or a batch that will be split are left for a later case to reach.
  const bool keeps_sites = !failed || (batch.size() == 1 && outcome.verdict < Verdict::crash);
  if (!keeps_sites) executor_.coverage().forget(outcome.sites);
  if (failed && batch.size() > 1) return isolate(batch, *trial);
  const std::span<const Site> sites = keeps_sites ? outcome.sites : std::span<const Site>();
  state_.shard().append_sites(sites);
  // It is not known which case reached each site, so each case gets an equal part.
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const std::size_t begin = i * sites.size() / batch.size();
    const std::size_t end = (i + 1) * sites.size() / batch.size();
    feedback_.add(batch[i], *trial, 1.0 / static_cast<double>(batch.size()),
                  sites.subspan(begin, end - begin));
  }
  return failed && batch.front().parsed_case.program->diagnosis.valid() ? 1 : 0;
}

std::size_t BatchRunner::run_in_halves(Batch batch) {
  const std::size_t failures = run(batch.first(batch.size() / 2));
  return failures + run(batch.subspan(batch.size() / 2));
}

std::size_t BatchRunner::isolate(Batch batch, const Trial& failed) {
  const Outcome& outcome = failed.outcome;
  const std::size_t culprit = failed.culprit().value_or(batch.size());
  const auto& hits = state_.shard().status.hits;
  const auto counted = hits.find(outcome.signature);
  const bool is_familiar = outcome.kind && batch.front().parent && counted != hits.end() &&
                           counted->second >= (is_runaway(outcome) ? 2 : 3);
  std::optional<FailingCase> whole;
  // Only for a crash, as a large program may simply need longer.
  if (outcome.kind == FindingKind::crash && outcome.reason != Reason::memory) {
    whole = executor_.failure_of(failed, true);
  }
  executor_.costs().add_failed_batch(culprit < batch.size());

  std::size_t failures = 1;
  if (culprit < batch.size()) {
    std::vector<Candidate> others(batch.begin(), batch.end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(culprit));
    if (is_familiar) {
      feedback_.add(batch[culprit], failed, 1, {});
    } else {
      failures = run(batch.subspan(culprit, 1));
    }
    failures += run(others);
  } else if (is_familiar && random_.chance(tuning.share_not_bisected)) {
    feedback_.add_dropped(batch, failed);
  } else {
    failures = run_in_halves(batch);
  }
  // The failure needs several of the cases together.
  if (failures == 0 && whole) suspects_.add(std::move(*whole));
  return failures;
}

}  // namespace clstress
