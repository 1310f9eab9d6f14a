#include "fuzzer/fuzzing.hpp"

#include "core/text.hpp"
#include "mutators/joining.hpp"
#include "triage/signature.hpp"

namespace clstress {
namespace {

// Of the time spent building.
constexpr double share_for_probes = 0.15;
constexpr double share_for_attribution = 0.06;
constexpr double share_for_hangs = 0.15;
constexpr std::size_t most_parent_bytes = 1 << 20;

// A resumed campaign, and each engine, must draw other mutants than those before it.
std::uint64_t seed_for(Station& station) {
  return hash_of(fmt::format("{} {} {} {} {}", station.plan.random_seed, station.seat.target,
                             station.seat.index, station.plan.earlier_runs, station.target.name));
}

bool went_wrong(const Outcome& outcome) {
  return outcome.verdict != Verdict::success || outcome.kind;
}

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

Fuzzing::Fuzzing(Station& station)
    : station_(station),
      random_(seed_for(station)),
      schedule_(station.plan.mutators),
      trials_(station),
      nursery_(station, schedule_, trials_.parser(), random_),
      probes_(station.target, station.plan.oracles) {}

// What the other engines, and earlier commands, have added; and this one's own entries.
void Fuzzing::adopt_news() {
  const std::vector<Admitted>& entries = station_.state().entries;
  Offer known;
  for (; entries_adopted_ < entries.size(); ++entries_adopted_) {
    const Admitted& entry = entries[entries_adopted_];
    if (entry.fertile) schedule_.add_parent(entry);
    std::ranges::copy(entry.diagnostics, std::back_inserter(known.features));
  }
  if (!known.features.empty()) offers_.push_back(std::move(known));
  if (!station_.plan.coverage || steady_now() < next_site_reading_) return;
  for (const Site site : station_.ledger.read_sites(station_.target)) trials_.coverage().add(site);
  next_site_reading_ = steady_now() + 1;
}

bool Fuzzing::step(std::uint64_t quota, std::deque<Offer>& offers) {
  adopt_news();
  std::map<std::string, double>& time = station_.tally().time;
  schedule_.avoid_hangs(timed_out_seconds_ > share_for_hangs * time["building"]);
  const bool probes_now =
      probing_seconds_ < share_for_probes * time["building"] && schedule_.parent_count() > 0;
  if (!probes_now || !run_probe()) {
    const std::size_t size = trials_.costs().next_batch_size(station_.plan.largest_batch);
    std::vector<Candidate> batch;
    {
      const Spending spending(station_, "mutating");
      batch = nursery_.next_batch(std::min<std::uint64_t>(size, quota));
    }
    if (batch.empty()) return false;
    run(batch);
  }
  std::ranges::move(offers_, std::back_inserter(offers));
  offers_.clear();
  return true;
}

bool Fuzzing::run_probe() {
  const Stopwatch watch;
  const std::optional<TestCase> probe = probes_.next(random_, trials_.parser());
  if (!probe) return false;
  const Trial trial = trials_.run_probe(*probe);
  ++station_.tally().verdicts.at(static_cast<std::size_t>(trial.outcome.verdict));
  station_.shard.append_sites(trial.outcome.sites);
  report_failure(trial, true);
  probing_seconds_ += watch.seconds();
  return true;
}

// Whether it is a failure that the campaign had already.
bool Fuzzing::report_failure(const Trial& trial, bool valid) {
  const Outcome& outcome = trial.outcome;
  if (!outcome.kind) return false;
  const bool is_known =
      ++station_.shard.status.hits[outcome.signature] > 1 || station_.knows(outcome.signature);
  station_.suspect(trial.program, outcome, trial.depth, valid, trials_.prelude());
  return is_known;
}

// Returns whether a case of the batch went wrong.
bool Fuzzing::run(Batch batch) {
  const std::optional<Trial> trial = trials_.run(batch);
  if (!trial) return run_in_halves(batch);
  const Outcome& outcome = trial->outcome;
  if (outcome.verdict == Verdict::hang) timed_out_seconds_ += outcome.seconds;
  if (!went_wrong(outcome)) {
    settle_batch(batch, *trial);
    return false;
  }
  // What a case reached before it died, or a batch that is to be split, is left for another.
  const bool keeps_sites = batch.size() == 1 && outcome.verdict < Verdict::crash;
  const std::span<const Site> sites = keeps_sites ? outcome.sites : std::span<const Site>();
  if (!keeps_sites) trials_.coverage().forget(outcome.sites);
  if (batch.size() > 1) return hunt(batch, *trial);
  station_.shard.append_sites(sites);
  if (!batch.front().key().empty()) trials_.costs().add_results(1, 1);
  settle(batch.front(), *trial, 1, sites);
  return true;
}

bool Fuzzing::run_in_halves(Batch batch) {
  const bool first_failed = run(batch.first(batch.size() / 2));
  return run(batch.subspan(batch.size() / 2)) || first_failed;
}

// Finds the case that made a batch fail, and runs the others without it.
bool Fuzzing::hunt(Batch batch, const Trial& failed) {
  const Outcome& outcome = failed.outcome;
  const std::size_t culprit = failed.culprit().value_or(batch.size());
  const auto hits = station_.shard.status.hits.find(outcome.signature);
  const bool is_familiar = outcome.kind && batch.front().parent &&
                           hits != station_.shard.status.hits.end() && hits->second >= 3;
  const std::vector<TestCase> prelude = trials_.prelude();
  trials_.costs().add_hunt(culprit < batch.size());
  bool found = true;
  if (culprit < batch.size()) {
    std::vector<Candidate> others(batch.begin(), batch.end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(culprit));
    if (is_familiar) {
      trials_.costs().add_results(1, 1);
      settle(batch[culprit], failed, 1, {});
    } else {
      found = run(batch.subspan(culprit, 1));
    }
    found |= run(others);
  } else if (is_familiar && random_.chance(0.75)) {
    // Halving costs several builds, and is done just often enough for the schedule to learn.
    drop(batch, failed);
  } else {
    found = run_in_halves(batch);
  }
  // It takes several of the cases. Only a crash, as a large program may simply need longer.
  if (!found && outcome.kind == FindingKind::crash && outcome.reason != Reason::memory) {
    station_.suspect(failed.program, outcome, failed.depth, true, prelude);
  }
  return found;
}

void Fuzzing::drop(Batch batch, const Trial& failed) {
  const double share = 1.0 / static_cast<double>(batch.size());
  trials_.costs().add_results(batch.size(), 1);
  ++station_.shard.status.hits[failed.outcome.signature];
  for (const Candidate& candidate : batch) {
    schedule_.add_yield(*candidate.parent, candidate.specimen.test.mutations,
                        {.seconds = share * failed.seconds,
                         .known_failures = share,
                         .hangs = failed.outcome.verdict == Verdict::hang ? share : 0});
  }
}

void Fuzzing::settle_batch(Batch batch, const Trial& trial) {
  std::vector<Site> sites = trial.outcome.sites;
  station_.shard.append_sites(sites);
  trials_.costs().add_results(batch.size(), 0);
  const double share = 1.0 / static_cast<double>(batch.size());
  const bool is_notable = schedule_.worth_of(share * static_cast<double>(sites.size())) > 1.2;
  const bool can_attribute =
      attributing_seconds_ < share_for_attribution * station_.tally().time["building"];
  std::optional<std::size_t> explorer;
  std::vector<Site> rest;
  if (batch.size() > 1 && batch.front().parent && is_notable && can_attribute) {
    rest = sites;
    explorer = find_explorer(batch, sites);
    const std::set<Site> own(sites.begin(), sites.end());
    std::erase_if(rest, [&](Site site) { return own.contains(site); });
  }
  // Where it is not known whose they are, each case gets an equal part of the sites.
  const std::span<const Site> shared = explorer ? rest : sites;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const std::size_t begin = i * shared.size() / batch.size();
    const std::size_t end = (i + 1) * shared.size() / batch.size();
    settle(batch[i], trial, share, explorer == i ? sites : shared.subspan(begin, end - begin));
  }
}

// The case that reached most of the sites, by halves; `sites` is left with its own.
std::size_t Fuzzing::find_explorer(Batch batch, std::vector<Site>& sites) {
  const Stopwatch watch;
  std::size_t begin = 0;
  for (std::size_t size = batch.size(); size > 1;) {
    trials_.coverage().forget(sites);
    const std::optional<Trial> trial = trials_.run(batch.subspan(begin, size / 2));
    const std::vector<Site> reached = trial ? trial->outcome.sites : std::vector<Site>();
    std::vector<Site> missed;
    for (const Site site : sites) {
      if (trials_.coverage().add(site)) missed.push_back(site);
    }
    if (reached.size() + missed.size() > sites.size()) station_.shard.append_sites(reached);
    const bool in_first = reached.size() >= missed.size();
    sites = in_first ? reached : missed;
    begin += in_first ? 0 : size / 2;
    size = in_first ? size / 2 : size - size / 2;
  }
  attributing_seconds_ += watch.seconds();
  return begin;
}

void Fuzzing::settle(const Candidate& candidate, const Trial& trial, double share,
                     std::span<const Site> sites) {
  const TestCase& test = candidate.specimen.test;
  const Outcome& outcome = trial.outcome;
  ++station_.tally().verdicts.at(static_cast<std::size_t>(outcome.verdict));
  const bool is_known = report_failure(trial, candidate.specimen.program->diagnosis.conforms());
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
  schedule_.add_gain(gain);
  const Yield result{.worth = outcome.kind && !is_known ? worth_of_a_finding : worth,
                     .sites = gain,
                     .seconds = share * trial.seconds + candidate.breeding_seconds,
                     .known_failures = is_known || is_refused ? 1.0 : 0.0,
                     .hangs = outcome.verdict == Verdict::hang ? 1.0 : 0.0};
  schedule_.add_yield(*candidate.parent, test.mutations, result);
  if (candidate.depth > 0) schedule_.add_depth_yield(candidate.depth, result);
  const double part = 1.0 / static_cast<double>(test.mutations.size());
  for (const MutationStep& step : test.mutations) {
    MutatorYield& yield = station_.tally().mutators[step.mutator];
    ++yield.cases;
    yield.failures += outcome.kind ? 1 : 0;
    yield.sites += part * gain;
    yield.seconds += part * share * trial.seconds;
  }
}

void Fuzzing::offer(const Candidate& candidate, const Trial& trial, double worth,
                    std::span<const Site> sites, bool alone) {
  const TestCase& test = candidate.specimen.test;
  const Outcome& outcome = trial.outcome;
  const bool is_seed = !candidate.parent;
  const bool is_quick =
      !alone || !outcome.warm ||
      outcome.cpu_seconds < 0.05 + 4 * trials_.costs().seconds_for(units_of(1, test.source.size()));
  Admitted entry{
      .id = case_id(test),
      .seed = is_seed,
      .fertile = outcome.verdict == Verdict::success &&
                 (is_seed || (is_quick && candidate.specimen.program->diagnosis.valid() &&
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
  if (!made.features.empty()) offers_.push_back(std::move(made));
}

}  // namespace clstress
