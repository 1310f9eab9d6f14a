#include "fuzzer/fuzzer.hpp"

#include "fuzzer/comparable.hpp"

namespace clstress {
namespace {

bool has_mutators(const std::vector<Mutator>& mutators, bool mistakes) {
  return std::ranges::any_of(mutators, [&](const Mutator& mutator) {
    return (mutator.intent == Intent::invalid) == mistakes;
  });
}

}  // namespace

Fuzzer::Fuzzer(ShardState& state, TimeBudget& budget, SuspectQueue& suspects,
               const std::vector<Mutator>& mutators, std::span<const ParsedCase> seeds,
               const FuzzSettings& settings, const Conditions& conditions,
               std::uint64_t random_seed)
    : state_(state),
      budget_(budget),
      settings_(settings),
      random_(random_seed),
      schedule_(mutators),
      stacking_(has_mutators(mutators, true), has_mutators(mutators, false)),
      executor_(state, settings, conditions),
      feedback_(state, suspects, schedule_, executor_),
      builder_(state, seeds, schedule_, executor_.parser(), random_, conditions.deadline),
      runner_(state, suspects, executor_, feedback_, random_),
      generated_(state, suspects, executor_, random_, conditions.oracles),
      compares_mutants_(settings.compares_mutants &&
                        conditions.oracles.contains(Oracle::wrong_code) &&
                        state.target().kind != TargetKind::offline) {}

void Fuzzer::adopt_entries(bool are_own) {
  const std::vector<CorpusEntry>& entries = state_.stored().entries;
  for (; entries_adopted_ < entries.size(); ++entries_adopted_) {
    const CorpusEntry& entry = entries[entries_adopted_];
    feedback_.add_entry(entry);
    if (entry.fertile && !are_own) unimported_.push_back(entry.id);
  }
  if (!settings_.coverage) return;
  reading_sites_.run_if_due([this] {
    for (const Site site : state_.read_sites()) executor_.coverage().add(site);
  });
}

// Only the newest of a large corpus are read. The rest still fill up batches.
std::vector<std::string> Fuzzer::inputs_to_import() {
  constexpr std::size_t most = 500;
  adopt_entries(false);
  std::vector<std::string> inputs;
  importing_.run_if_due([&] {
    for (const std::string& id : std::span(unimported_).last(std::min(most, unimported_.size()))) {
      if (const auto test = state_.campaign().get_case(CaseFolder::corpus, id)) {
        inputs.push_back(encode_batch({&*test, 1}));
      } else {
        schedule_.discourage(*schedule_.parent_with(id), 0);
      }
    }
    unimported_.clear();
  });
  return inputs;
}

bool Fuzzer::run_generated_if_due() {
  adopt_entries(false);
  return generated_.run_if_due(budget_.search_seconds());
}

std::vector<std::size_t> Fuzzer::parents_in(std::string_view input) const {
  std::vector<std::size_t> parents;
  for (const TestCase& test : decode_batch(input)) {
    if (const auto parent = schedule_.parent_with(case_id(test))) parents.push_back(*parent);
  }
  return parents;
}

std::vector<Candidate> Fuzzer::next_batch(const ChosenParents& chosen, std::uint64_t quota) {
  const auto size_for = [&](const CaseProfile& profile) {
    return std::min<std::uint64_t>(
        executor_.costs().next_batch_size(settings_.largest_batch, profile), quota);
  };
  // What to try in turn: a depth of stacked mutations, or with none, seeds.
  std::vector<std::optional<unsigned>> depths{stacking_.pick(random_), std::nullopt, 1U,
                                              Stacking::mistake};
  if (builder_.is_seeds_turn()) std::swap(depths[0], depths[1]);
  for (const std::optional<unsigned> depth : depths) {
    last_depth_ = depth;
    std::vector<Candidate> batch =
        !depth
            ? builder_.next_seeds(size_for({}))
            : builder_.next_mutants(
                  chosen, depth == Stacking::mistake ? 1 : size_for(stacking_.profile_of(*depth)),
                  *depth);
    if (!batch.empty()) return batch;
  }
  return {};
}

std::optional<std::string> Fuzzer::mutate(std::string_view input, std::string_view other,
                                          std::uint64_t quota) {
  const Stopwatch watch;
  adopt_entries(false);
  schedule_.avoid_hangs(runner_.timed_out_seconds() >
                        tuning.share_for_timeouts * budget_.seconds("building"));
  last_batch_ = next_batch({parents_in(input), parents_in(other)}, quota);
  last_mutating_seconds_ = watch.seconds();
  budget_.seconds("mutating") += last_mutating_seconds_;
  if (last_batch_.empty()) return std::nullopt;
  std::vector<TestCase> cases;
  for (const Candidate& candidate : last_batch_) cases.push_back(candidate.parsed_case.test);
  return encode_batch(cases);
}

Candidate Fuzzer::candidate_for(TestCase test) {
  for (const Candidate& made : last_batch_) {
    const TestCase& own = made.parsed_case.test;
    if (own.source == test.source && own.mutations == test.mutations) return made;
  }
  const std::optional<std::size_t> parent = schedule_.parent_with(test.parent);
  auto program = executor_.parser().parse(test);
  return {{std::move(test), std::move(program)}, parent};
}

// Takes the cases whose results can be compared out of the batch, and launches them with no guard.
// Returns how many went wrong.
std::size_t Fuzzer::run_comparable(std::vector<Candidate>& batch) {
  if (!compares_mutants_ ||
      comparing_seconds_ > tuning.share_for_comparing_mutants * budget_.search_seconds()) {
    return 0;
  }
  const Stopwatch watch;
  std::vector<Candidate> defined;
  for (Candidate& candidate : batch) {
    const Timer timer(budget_.seconds("mutating"));
    candidate.is_defined = is_comparable(candidate.parsed_case, executor_.parser());
    if (candidate.is_defined) defined.push_back(candidate);
  }
  std::erase_if(batch, [](const Candidate& candidate) { return candidate.is_defined; });
  const double proving_seconds = watch.seconds();
  const std::size_t failures = runner_.run(defined);
  // The launch is an extra build only if other cases are left.
  comparing_seconds_ += batch.empty() ? proving_seconds : watch.seconds();
  return failures;
}

std::vector<Feature> Fuzzer::test_one_input(std::string_view input) {
  const Stopwatch watch;
  std::vector<Candidate> batch;
  Round round;
  for (TestCase& test : decode_batch(input)) {
    round.units += units_of(1, test.source.size());
    batch.push_back(candidate_for(std::move(test)));
  }
  if (batch.empty()) return {};

  const auto known_sites = static_cast<double>(executor_.coverage().size());
  round.cases = static_cast<double>(batch.size());
  const std::size_t failures = run_comparable(batch);
  round.failures = static_cast<double>(failures + runner_.run(batch));
  round.sites = static_cast<double>(executor_.coverage().size()) - known_sites;
  round.seconds = last_mutating_seconds_ + watch.seconds();
  if (last_depth_) stacking_.add(*last_depth_, round);
  adopt_entries(true);
  return feedback_.take_features();
}

}  // namespace clstress
