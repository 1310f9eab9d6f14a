#include "fuzzer/batch_builder.hpp"

#include "core/interrupt.hpp"
#include "core/text.hpp"
#include "core/tuning.hpp"
#include "fuzzer/stacking.hpp"
#include "language/joining.hpp"
#include "mutators/mutant.hpp"

namespace clstress {
namespace {

constexpr std::size_t most_parsed = 300;
constexpr std::size_t most_parsed_bytes = 16 << 10;
constexpr std::size_t parents_to_start = 8;

bool changes_options(const Mutator& mutator) { return mutator.family == "build-options"; }

}  // namespace

BatchBuilder::BatchBuilder(ShardState& state, std::span<const ParsedCase> seeds, Schedule& schedule,
                           Parser& parser, Random& random, double deadline)
    : state_(state),
      schedule_(schedule),
      parser_(parser),
      random_(random),
      deadline_(deadline),
      seen_(1 << 20) {
  for (const auto& [id, shard] : state.all_shards()) {
    for (const TestCase& test : shard.lost_in_flight().value_or(InFlight{}).cases) {
      mark_seen(case_id(test));
    }
  }
  for (const CorpusEntry& entry : state.stored().entries) mark_seen(entry.id);
  for (const auto& [id, files] : state.stored().checked) mark_seen(id);
  for (const ParsedCase& seed : seeds) {
    if (mark_seen(case_id(seed.test))) seeds_.push_back({seed});
  }
  random_.shuffle(seeds_);
}

bool BatchBuilder::mark_seen(const std::string& id) {
  const std::uint64_t hash = hash_of(id);
  return std::exchange(seen_[hash % seen_.size()], hash) != hash;
}

std::optional<ParsedCase> BatchBuilder::parsed_case_of(std::size_t parent) {
  if (const auto found = parsed_.find(parent); found != parsed_.end()) return found->second;
  const auto test = state_.campaign().get_case(CaseFolder::corpus, schedule_.id_of(parent));
  const auto program = test ? parser_.parse(*test) : nullptr;
  if (!program || program->diagnosis.gave_up()) {
    schedule_.discourage(parent, 0);
    return std::nullopt;
  }
  if (parsed_.size() >= most_parsed) parsed_.erase(random_.pick(parsed_).first);
  if (test->source.size() <= most_parsed_bytes) parsed_[parent] = {*test, program};
  return ParsedCase{*test, program};
}

std::optional<Candidate> BatchBuilder::mutant_of(std::size_t parent, const ChosenParents& chosen,
                                                 std::span<const Mutator> mutators,
                                                 unsigned depth) {
  throw_if_interrupted();
  const Stopwatch watch;
  const std::optional<ParsedCase> from = parsed_case_of(parent);
  if (!from) return std::nullopt;
  const ParsedCase donor = !chosen.other.empty()
                               ? parsed_case_of(random_.pick(chosen.other)).value_or(*from)
                           : parsed_.empty() ? *from
                                             : random_.pick(parsed_).second;
  const MutationSettings settings{
      .mutators = mutators, .steps = std::max(depth, 1U), .donor = &donor, .with_program = true};
  std::optional<Mutant> mutant = make_mutant(*from, settings, parser_, random_);
  if (!mutant || !mark_seen(case_id(mutant->test))) {
    schedule_.discourage(parent, 0.95);
    return std::nullopt;
  }
  return Candidate{{std::move(mutant->test), mutant->program}, parent, watch.seconds()};
}

bool BatchBuilder::is_seeds_turn() {
  is_seeds_turn_ = !is_seeds_turn_ || schedule_.parent_count() < parents_to_start;
  return is_seeds_turn_ && !seeds_.empty();
}

std::vector<Candidate> BatchBuilder::next_seeds(std::size_t size) {
  std::vector<Candidate> batch;
  if (seeds_.empty()) return batch;
  const std::string key = seeds_.front().key();
  std::size_t bytes = 0;
  std::erase_if(seeds_, [&](const Candidate& seed) {
    const std::size_t more = seed.parsed_case.test.source.size();
    const bool fits = !key.empty() && seed.key() == key && batch.size() < size &&
                      bytes + more <= tuning.most_batch_bytes;
    if (!batch.empty() && !fits) return false;
    bytes += more;
    batch.push_back(seed);
    return true;
  });
  return batch;
}

std::vector<Candidate> BatchBuilder::next_mutants(const ChosenParents& chosen, std::size_t size,
                                                  unsigned depth) {
  constexpr unsigned most_draws = 300;
  std::vector<std::size_t> preferred;
  for (std::vector<std::size_t> parents : {chosen.other, chosen.input}) {
    random_.shuffle(parents);
    std::ranges::copy_if(parents, std::back_inserter(preferred),
                         [&](std::size_t parent) { return schedule_.accepts(parent, random_); });
  }
  const auto next_parent = [&](const std::string* key) -> std::optional<std::size_t> {
    while (!preferred.empty()) {
      const std::size_t parent = preferred.back();
      preferred.pop_back();
      if (key == nullptr || schedule_.key_of(parent) == *key) return parent;
    }
    return schedule_.pick_parent(random_, key);
  };

  std::vector<Mutator> mutators = schedule_.mutators(depth == Stacking::mistake);
  std::vector<Candidate> batch;
  for (unsigned draw = 0; batch.empty(); ++draw) {
    const std::optional<std::size_t> parent = next_parent(nullptr);
    if (!parent || mutators.empty() || draw == most_draws || steady_now() >= deadline_) return {};
    if (auto first = mutant_of(*parent, chosen, mutators, depth)) batch.push_back(*first);
  }

  // The first mutant sets the options of the batch.
  std::vector<Mutator> setters;
  std::ranges::copy_if(mutators, std::back_inserter(setters), changes_options);
  std::erase_if(mutators, changes_options);
  const std::string key = batch.front().key();
  if (key.empty() || mutators.empty()) return batch;
  const bool has_many_parents = schedule_.parent_count() >= 2 * size;
  std::size_t bytes = batch.front().parsed_case.test.source.size();
  for (std::size_t draw = 0;
       batch.size() < size && draw < 2 * size && bytes < tuning.most_batch_bytes; ++draw) {
    const std::optional<std::size_t> parent = next_parent(&key);
    if (!parent) break;
    const std::size_t siblings = std::ranges::count(batch, parent, &Candidate::parent);
    if (has_many_parents && siblings >= tuning.most_siblings) continue;
    std::optional<Candidate> next = mutant_of(*parent, chosen, mutators, depth);
    if (!next || next->key() != key) continue;
    bytes += next->parsed_case.test.source.size();
    batch.push_back(std::move(*next));
  }
  for (int round = 0; round < 2 && change_options(batch, setters);) ++round;
  return batch;
}

// An option such as -g opens a part of the compiler to every kernel. So the same change of options
// or route may be applied to a whole batch, more often if it has lately gained coverage.
bool BatchBuilder::change_options(std::vector<Candidate>& batch, std::span<const Mutator> setters) {
  constexpr int draws = 6;
  constexpr double weight_of_a_draw = 0.1;
  const ParsedCase& first = batch.front().parsed_case;
  std::vector<std::pair<const Mutator*, std::uint32_t>> changes(1);
  std::vector<double> weights{schedule_.option_weight(joining_key(first.test))};
  for (int draw = 0; draw < draws && !setters.empty(); ++draw) {
    const Mutator& setter = setters[random_.below(setters.size())];
    const auto seed = static_cast<std::uint32_t>(random_.next());
    const std::optional<TestCase> test = apply_mutator(setter, first, seed, nullptr, parser_);
    if (!test || test->source != first.test.source) continue;
    changes.emplace_back(&setter, seed);
    weights.push_back(weight_of_a_draw * schedule_.option_weight(joining_key(*test)));
  }
  const auto [setter, seed] = changes[random_.weighted(weights)];
  if (setter == nullptr) return false;

  std::vector<Candidate> changed;
  for (Candidate& candidate : batch) {
    const TestCase& own = candidate.parsed_case.test;
    std::optional<TestCase> test =
        apply_mutator(*setter, candidate.parsed_case, seed, nullptr, parser_);
    const auto program = test ? parser_.parse(*test) : nullptr;
    if (!test || !program->diagnosis.valid() || !mark_seen(case_id(*test)) ||
        (!changed.empty() && joining_key(*test) != changed.front().key())) {
      if (changed.empty()) return false;
      continue;
    }
    test->parent = own.parent;
    test->mutations = own.mutations;
    test->mutations.push_back({std::string(setter->name), seed});
    changed.push_back({{std::move(*test), program}, candidate.parent, candidate.mutating_seconds});
  }
  batch = std::move(changed);
  return true;
}

}  // namespace clstress
