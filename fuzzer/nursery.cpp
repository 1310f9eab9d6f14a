#include "fuzzer/nursery.hpp"

#include "core/interrupt.hpp"
#include "core/text.hpp"
#include "fuzzer/joining.hpp"
#include "fuzzer/stacking.hpp"

namespace clstress {
namespace {

constexpr std::size_t most_parsed = 300;
constexpr std::size_t most_parsed_bytes = 16 << 10;
constexpr std::size_t most_held = 32;
constexpr std::size_t most_batch_bytes = 64 << 10;
constexpr std::size_t parents_to_start = 8;

bool changes_options(const Mutator& mutator) { return mutator.family == "build-options"; }

}  // namespace

std::string Candidate::key() const {
  return parsed_case.program->diagnosis.valid() ? joining_key(parsed_case.test) : "";
}

Nursery::Nursery(Station& station, Schedule& schedule, Parser& parser, Random& random)
    : station_(station), schedule_(schedule), parser_(parser), random_(random), seen_(1 << 20) {
  for (const auto& [id, shard] : station.ledger.shards()) {
    for (const TestCase& test : shard.lost_in_flight().value_or(InFlight{}).cases) {
      is_first_sight(case_id(test));
    }
  }
  for (const CorpusEntry& entry : station.state().entries) is_first_sight(entry.id);
  for (const auto& [id, files] : station.state().checked) is_first_sight(id);

  const std::vector<ParsedCase>& seeds = station.planned.seeds;
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    const bool is_new = is_first_sight(case_id(seeds[i].test));
    if (is_new && i % station.seat.count == station.seat.index) seeds_.push_back({seeds[i]});
  }
  random_.shuffle(seeds_);
}

bool Nursery::is_first_sight(const std::string& id) {
  const std::uint64_t hash = hash_of(id);
  return std::exchange(seen_[hash % seen_.size()], hash) != hash;
}

std::optional<ParsedCase> Nursery::parsed_case_of(std::size_t parent) {
  if (const auto found = parsed_.find(parent); found != parsed_.end()) return found->second;
  const auto test = station_.campaign.get_case(Shelf::corpus, schedule_.id_of(parent));
  const auto program = test ? parser_.parse(*test) : nullptr;
  if (!program || program->diagnosis.gave_up()) {
    schedule_.discourage(parent, 0);
    return std::nullopt;
  }
  if (parsed_.size() >= most_parsed) parsed_.erase(random_.pick(parsed_).first);
  if (test->source.size() <= most_parsed_bytes) parsed_[parent] = {*test, program};
  return ParsedCase{*test, program};
}

std::optional<Candidate> Nursery::bred(std::size_t parent, std::span<const Mutator> mutators,
                                       unsigned depth) {
  throw_if_interrupted();
  const double start = steady_now();
  const std::optional<ParsedCase> from = parsed_case_of(parent);
  if (!from) return std::nullopt;
  const ParsedCase donor = parsed_.empty() ? *from : random_.pick(parsed_).second;
  const MutationSettings settings{
      .mutators = mutators, .steps = std::max(depth, 1U), .donor = &donor, .with_program = true};
  std::optional<Mutant> mutant = make_mutant(*from, settings, parser_, random_);
  if (!mutant || !is_first_sight(case_id(mutant->test))) {
    schedule_.discourage(parent, 0.95);
    return std::nullopt;
  }
  return Candidate{{std::move(mutant->test), mutant->program}, parent, steady_now() - start};
}

std::optional<Candidate> Nursery::next_leader(std::span<const Mutator> mutators, unsigned depth) {
  constexpr unsigned most_draws = 300;
  for (unsigned draw = 0; draw < most_draws && steady_now() < station_.plan.deadline; ++draw) {
    const std::optional<std::size_t> parent = schedule_.pick_parent(random_);
    if (!parent || mutators.empty()) break;
    if (auto candidate = bred(*parent, mutators, depth)) return candidate;
  }
  return std::nullopt;
}

bool Nursery::is_seeds_turn() {
  is_seeds_turn_ = !is_seeds_turn_ || schedule_.parent_count() < parents_to_start;
  return is_seeds_turn_ && !seeds_.empty();
}

std::vector<Candidate> Nursery::next_seeds(std::size_t size) {
  std::vector<Candidate> batch;
  if (seeds_.empty()) return batch;
  const std::string key = seeds_.front().key();
  std::size_t bytes = 0;
  std::erase_if(seeds_, [&](const Candidate& seed) {
    const std::size_t more = seed.parsed_case.test.source.size();
    const bool fits = !key.empty() && seed.key() == key && batch.size() < size &&
                      bytes + more <= most_batch_bytes;
    if (!batch.empty() && !fits) return false;
    bytes += more;
    batch.push_back(seed);
    return true;
  });
  return batch;
}

std::vector<Candidate> Nursery::next_mutants(std::size_t size, unsigned depth) {
  std::vector<Mutator> mutators = schedule_.mutators(depth == Stacking::mistake);
  std::optional<Candidate> leader = next_leader(mutators, depth);
  if (!leader) return {};
  std::vector<Mutator> setters;
  std::ranges::copy_if(mutators, std::back_inserter(setters), changes_options);
  std::erase_if(mutators, changes_options);

  std::vector<Candidate> batch{*leader};
  const std::string key = leader->key();
  if (key.empty() || mutators.empty()) return batch;
  std::size_t bytes = leader->parsed_case.test.source.size();
  const auto take = [&](const Candidate& next) {
    const std::size_t more = next.parsed_case.test.source.size();
    if (batch.size() == size || next.key() != key || bytes + more > most_batch_bytes) return false;
    bytes += more;
    batch.push_back(next);
    return true;
  };
  std::erase_if(held_, take);
  for (std::size_t draw = 0;
       batch.size() < size && draw < 2 * size && 4 * bytes < 3 * most_batch_bytes; ++draw) {
    const std::optional<std::size_t> parent = schedule_.pick_parent(random_, &key);
    if (!parent) break;
    if (is_crowded_by(batch, *parent)) continue;
    std::optional<Candidate> next = bred(*parent, mutators, depth);
    if (next && !take(*next)) hold(std::move(*next));
  }
  for (int round = 0; round < 2 && change_options(batch, setters);) ++round;
  return batch;
}

// Where few parents have a batch's options, it would be much the same code many times over.
bool Nursery::is_crowded_by(std::span<const Candidate> batch, std::size_t parent) const {
  constexpr std::ptrdiff_t most_siblings = 2;
  constexpr std::size_t enough_parents = 32;
  return schedule_.parent_count() >= enough_parents &&
         std::ranges::count(batch, parent, &Candidate::parent) >= most_siblings;
}

void Nursery::hold(Candidate candidate) {
  held_.push_back(std::move(candidate));
  if (held_.size() > most_held) held_.pop_front();
}

// An option such as -g opens a part of the compiler to every kernel. So a whole batch may end its
// stacks with the same change of options or route, the more often the better that has lately paid.
bool Nursery::change_options(std::vector<Candidate>& batch, std::span<const Mutator> setters) {
  constexpr int draws = 6;
  constexpr double weight_of_a_draw = 0.1;
  const ParsedCase& first = batch.front().parsed_case;
  std::vector<std::pair<const Mutator*, std::uint32_t>> changes(1);
  std::vector<double> weights{schedule_.favour_of(joining_key(first.test))};
  for (int draw = 0; draw < draws && !setters.empty(); ++draw) {
    const Mutator& setter = setters[random_.below(setters.size())];
    const auto seed = static_cast<std::uint32_t>(random_.next());
    const std::optional<TestCase> test = apply_mutator(setter, first, seed, nullptr, parser_);
    if (!test || test->source != first.test.source) continue;
    changes.emplace_back(&setter, seed);
    weights.push_back(weight_of_a_draw * schedule_.favour_of(joining_key(*test)));
  }
  const auto [setter, seed] = changes[random_.weighted(weights)];
  if (setter == nullptr) return false;

  std::vector<Candidate> changed;
  for (Candidate& candidate : batch) {
    const TestCase& own = candidate.parsed_case.test;
    std::optional<TestCase> test =
        apply_mutator(*setter, candidate.parsed_case, seed, nullptr, parser_);
    const auto program = test ? parser_.parse(*test) : nullptr;
    if (!test || !program->diagnosis.valid() || !is_first_sight(case_id(*test)) ||
        (!changed.empty() && joining_key(*test) != changed.front().key())) {
      if (changed.empty()) return false;
      hold(std::move(candidate));
      continue;
    }
    test->parent = own.parent;
    test->mutations = own.mutations;
    test->mutations.push_back({std::string(setter->name), seed});
    changed.push_back({{std::move(*test), program}, candidate.parent, candidate.breeding_seconds});
  }
  batch = std::move(changed);
  return true;
}

}  // namespace clstress
