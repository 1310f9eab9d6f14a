#include "fuzzer/nursery.hpp"

#include "core/interrupt.hpp"
#include "core/text.hpp"
#include "mutators/joining.hpp"

namespace clstress {
namespace {

constexpr std::size_t most_parsed = 300;
constexpr std::size_t most_parsed_bytes = 16 << 10;
constexpr std::size_t most_held = 8;
constexpr std::size_t most_batch_bytes = 48 << 10;
constexpr std::size_t parents_to_start = 8;

}  // namespace

std::string Candidate::key() const {
  return specimen.program->diagnosis.valid() ? joining_key(specimen.test) : "";
}

Nursery::Nursery(Station& station, Schedule& schedule, Parser& parser, Random& random)
    : station_(station), schedule_(schedule), parser_(parser), random_(random), seen_(1 << 20) {
  for (const auto& [id, shard] : station.ledger.shards()) {
    for (const TestCase& test : shard.lost_in_flight().value_or(InFlight{}).cases) {
      is_first_sight(case_id(test));
    }
  }
  for (const Admitted& entry : station.state().entries) is_first_sight(entry.id);
  for (const auto& [id, files] : station.state().checked) is_first_sight(id);

  const std::vector<Specimen>& seeds = station.plan.targets[station.seat.target].seeds;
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

std::optional<Specimen> Nursery::specimen_of(std::size_t parent) {
  if (const auto found = parsed_.find(parent); found != parsed_.end()) return found->second;
  const auto test = station_.campaign.get_case(Shelf::corpus, schedule_.id_of(parent));
  const auto program = test ? parser_.parse(*test) : nullptr;
  if (!program || !program->diagnosis.compiles()) {
    schedule_.discourage(parent, 0);
    return std::nullopt;
  }
  if (parsed_.size() >= most_parsed) parsed_.erase(random_.pick(parsed_).first);
  if (test->source.size() <= most_parsed_bytes) parsed_[parent] = {*test, program};
  return Specimen{*test, program};
}

std::optional<Candidate> Nursery::bred(std::size_t parent, const Specimen& from,
                                       bool may_be_invalid) {
  throw_if_interrupted();
  const std::vector<Mutator> mutators = schedule_.pick_mutators(random_, may_be_invalid);
  if (mutators.empty()) return std::nullopt;
  const Specimen donor = parsed_.empty() ? from : random_.pick(parsed_).second;
  const bool is_mistake = mutators.front().intent == Intent::invalid;
  const double start = steady_now();
  const Recipe recipe{.mutators = mutators,
                      .steps = is_mistake ? 1 : schedule_.pick_depth(random_),
                      .donor = &donor,
                      .with_program = true};
  std::optional<Mutant> mutant = breed(from, recipe, parser_, random_);
  if (!mutant || !is_first_sight(case_id(mutant->test))) {
    schedule_.discourage(parent, 0.95);
    return std::nullopt;
  }
  return Candidate{{std::move(mutant->test), mutant->program},
                   parent,
                   is_mistake ? 0 : recipe.steps,
                   steady_now() - start};
}

std::optional<Candidate> Nursery::next_leader() {
  constexpr unsigned most_draws = 300;
  // Those that wait have had a change of options, and get no more than their share of the batches.
  if (!held_.empty() && random_.chance(0.2)) {
    Candidate first = std::move(held_.front());
    held_.pop_front();
    return first;
  }
  for (unsigned draw = 0; draw < most_draws && steady_now() < station_.plan.deadline; ++draw) {
    const std::optional<std::size_t> parent = schedule_.pick_parent(random_);
    if (!parent) break;
    const std::optional<Specimen> from = specimen_of(*parent);
    if (auto candidate = from ? bred(*parent, *from, true) : std::nullopt) return candidate;
  }
  return std::nullopt;
}

std::vector<Candidate> Nursery::next_seeds(std::size_t size) {
  std::vector<Candidate> batch;
  const std::string key = seeds_.front().key();
  std::size_t bytes = 0;
  std::erase_if(seeds_, [&](const Candidate& seed) {
    const std::size_t more = seed.specimen.test.source.size();
    const bool fits = !key.empty() && seed.key() == key && batch.size() < size &&
                      bytes + more <= most_batch_bytes;
    if (!batch.empty() && !fits) return false;
    bytes += more;
    batch.push_back(seed);
    return true;
  });
  return batch;
}

std::vector<Candidate> Nursery::next_batch(std::size_t size) {
  // Seeds and mutants take turns, so that a short campaign on a slow driver mutates too.
  is_seeds_turn_ = !is_seeds_turn_ || schedule_.parent_count() < parents_to_start;
  if (!seeds_.empty() && is_seeds_turn_) return next_seeds(size);
  std::optional<Candidate> leader = next_leader();
  if (!leader) return seeds_.empty() ? std::vector<Candidate>() : next_seeds(size);

  std::vector<Candidate> batch{*leader};
  const std::string key = leader->key();
  std::size_t bytes = leader->specimen.test.source.size();
  for (std::size_t draw = 0; !key.empty() && batch.size() < size && draw < 2 * size; ++draw) {
    // Options that the corpus lacks come from the leader itself.
    std::optional<std::size_t> parent = schedule_.pick_parent(random_, &key);
    const std::optional<Specimen> from = parent ? specimen_of(*parent) : leader->specimen;
    std::optional<Candidate> next =
        from ? bred(parent.value_or(*leader->parent), *from, false) : std::nullopt;
    if (!next) continue;
    if (!parent) {
      TestCase& test = next->specimen.test;
      const TestCase& first = leader->specimen.test;
      test.parent = first.parent;
      test.mutations.insert(test.mutations.begin(), first.mutations.begin(), first.mutations.end());
    }
    const std::size_t more = next->specimen.test.source.size();
    if (next->key() == key && bytes + more <= most_batch_bytes) {
      bytes += more;
      batch.push_back(std::move(*next));
    } else if (held_.size() < most_held) {
      held_.push_back(std::move(*next));
    }
  }
  return batch;
}

}  // namespace clstress
