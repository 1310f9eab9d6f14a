#include "fuzzer/fuzzing.hpp"

#include "core/text.hpp"

namespace clstress {
namespace {

// Of the time spent building.
constexpr double share_for_probes = 0.15;
constexpr double share_for_attribution = 0.03;
constexpr double share_for_hangs = 0.06;

// A resumed campaign, and each engine, must draw other mutants than those before it.
std::uint64_t seed_for(Station& station) {
  return hash_of(fmt::format("{} {} {} {} {}", station.plan.random_seed, station.seat.target,
                             station.seat.index, station.plan.earlier_runs, station.target.name));
}

bool went_wrong(const Outcome& outcome) {
  return outcome.verdict != Verdict::success || outcome.kind;
}

bool has_mutators(const PlannedTarget& planned, bool mistakes) {
  return std::ranges::any_of(planned.mutators, [&](const Mutator& mutator) {
    return (mutator.intent == Intent::invalid) == mistakes;
  });
}

}  // namespace

Fuzzing::Fuzzing(Station& station)
    : station_(station),
      random_(seed_for(station)),
      schedule_(station.planned.mutators),
      stacking_(has_mutators(station.planned, true), has_mutators(station.planned, false)),
      trials_(station),
      harvest_(station, schedule_, trials_),
      nursery_(station, schedule_, trials_.parser(), random_),
      probes_(station.target, station.plan.oracles) {}

// What the other engines, and earlier commands, have added; and this one's own entries.
void Fuzzing::adopt_news() {
  const std::vector<CorpusEntry>& entries = station_.state().entries;
  Offer known;
  for (; entries_adopted_ < entries.size(); ++entries_adopted_) {
    const CorpusEntry& entry = entries[entries_adopted_];
    if (entry.fertile) schedule_.add_parent(entry);
    std::ranges::copy(entry.diagnostics, std::back_inserter(known.features));
  }
  if (!known.features.empty()) harvest_.offers.push_back(std::move(known));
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
  if (!(probes_now && run_probe()) && !(nursery_.is_seeds_turn() && run_seeds(quota)) &&
      !run_mutants(stacking_.pick(random_), quota) && !run_seeds(quota) && !run_mutants(1, quota) &&
      !run_mutants(Stacking::mistake, quota)) {
    return false;
  }
  std::ranges::move(harvest_.offers, std::back_inserter(offers));
  harvest_.offers.clear();
  return true;
}

std::size_t Fuzzing::batch_size(const CaseProfile& profile, std::uint64_t quota) {
  return std::min<std::uint64_t>(
      trials_.costs().next_batch_size(station_.plan.largest_batch, profile), quota);
}

bool Fuzzing::run_seeds(std::uint64_t quota) {
  const std::vector<Candidate> batch = nursery_.next_seeds(batch_size({}, quota));
  if (!batch.empty()) run(batch);
  return !batch.empty();
}

bool Fuzzing::run_mutants(unsigned depth, std::uint64_t quota) {
  const Stopwatch watch;
  const std::size_t size =
      depth == Stacking::mistake ? 1 : batch_size(stacking_.profile_of(depth), quota);
  const std::vector<Candidate> batch = nursery_.next_mutants(size, depth);
  station_.tally().time["mutating"] += watch.seconds();
  if (batch.empty()) return false;

  const auto known_sites = static_cast<double>(trials_.coverage().size());
  failures_ = 0;
  run(batch);
  Round round{.seconds = watch.seconds(),
              .sites = static_cast<double>(trials_.coverage().size()) - known_sites,
              .cases = static_cast<double>(batch.size()),
              .failures = failures_};
  for (const Candidate& candidate : batch)
    round.units += units_of(1, candidate.parsed_case.test.source.size());
  stacking_.add(depth, round);
  return true;
}

bool Fuzzing::run_probe() {
  const Stopwatch watch;
  const std::optional<TestCase> probe = probes_.next(random_, trials_.parser());
  if (!probe) return false;
  const Trial trial = trials_.run_probe(*probe);
  ++station_.tally().verdicts.at(static_cast<std::size_t>(trial.outcome.verdict));
  station_.shard.append_sites(trial.outcome.sites);
  harvest_.report_failure(trial, true);
  probing_seconds_ += watch.seconds();
  return true;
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
  if (!batch.front().key().empty()) ++failures_;
  harvest_.settle(batch.front(), *trial, 1, sites);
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
                           hits != station_.shard.status.hits.end() &&
                           hits->second >= (is_runaway(outcome) ? 2 : 3);
  const std::vector<TestCase> prelude = trials_.prelude();
  trials_.costs().add_hunt(culprit < batch.size());
  bool found = true;
  if (culprit < batch.size()) {
    std::vector<Candidate> others(batch.begin(), batch.end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(culprit));
    if (is_familiar) {
      ++failures_;
      harvest_.settle(batch[culprit], failed, 1, {});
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
  ++failures_;
  ++station_.shard.status.hits[failed.outcome.signature];
  for (const Candidate& candidate : batch) {
    schedule_.add_yield(*candidate.parent, candidate.parsed_case.test,
                        {.seconds = share * failed.seconds,
                         .known_failures = share,
                         .hangs = failed.outcome.verdict == Verdict::hang ? share : 0});
  }
}

void Fuzzing::settle_batch(Batch batch, const Trial& trial) {
  std::vector<Site> sites = trial.outcome.sites;
  station_.shard.append_sites(sites);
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
    harvest_.settle(batch[i], trial, share,
                    explorer == i ? sites : shared.subspan(begin, end - begin));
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

}  // namespace clstress
