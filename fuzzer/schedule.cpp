#include "fuzzer/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "fuzzer/cost_model.hpp"
#include "fuzzer/joining.hpp"

namespace clstress {
namespace {

// Seeds are small and unlike each other, so they are never crowded out.
constexpr double share_of_seeds = 0.25;
constexpr std::size_t most_parents = 3000;
// A site counts only once, so what has not been tried pays better than the usual.
constexpr double promise_of_an_option = 3;
constexpr double promise_of_a_mutator = 1.5;

// Worth for each second, against that of `all`. Before its own cases, an arm is believed to bring
// `promise` and to cost `size_cost`, with the force of `prior` cases.
template <class Arm>
double relative_rate(const Arm& arm, const Arm& all, double prior, double promise = 1,
                     double size_cost = 1) {
  const double usual_worth = (all.total.worth + 1) / (all.cases + 1);
  const double usual_seconds = (all.total.seconds + 1e-3) / (all.cases + 1e-3);
  return (prior * promise + arm.total.worth / usual_worth) /
         (prior * size_cost + arm.total.seconds / usual_seconds);
}

}  // namespace

void Schedule::Arm::add(const Yield& yield, double share, double blame) {
  ++uses;
  cases += share;
  total.worth += share * yield.worth;
  total.seconds += share * yield.seconds;
  total.known_failures += blame * yield.known_failures;
  total.hangs += blame * yield.hangs;
}

void Schedule::Arm::fade(double factor) {
  uses *= factor;
  cases *= factor;
  total = {total.worth * factor, total.seconds * factor, total.known_failures * factor,
           total.hangs * factor};
}

// A hang costs several times what a crash does.
double Schedule::Arm::failure_rate() const {
  return (0.02 + total.known_failures + 4 * total.hangs) / (uses + 8);
}

Schedule::Schedule(std::vector<Mutator> mutators) : mutators_(std::move(mutators)) {
  for (const Mutator& mutator : mutators_) arms_[std::string(mutator.name)];
}

std::vector<Schedule::Arm*> Schedule::traits_of(const std::string& key) {
  std::vector<Arm*> traits;
  for (const std::string_view word : split(key, ' ')) {
    if (word.starts_with("-cl-") || word == "-g" || word.data() == key.data()) {
      traits.push_back(&traits_[std::string(word)]);
    }
  }
  return traits;
}

void Schedule::add_parent(const CorpusEntry& entry) {
  // The children of an entry that reached only a usual amount do worse than those of a seed.
  parents_.push_back({.id = entry.id,
                      .key = entry.key,
                      .seed = entry.seed,
                      .promise = entry.seed ? 1 : std::clamp(0.5 * entry.worth, 0.3, 3.0),
                      .size_cost = std::sqrt(units_of(1, entry.bytes) / 2),
                      .traits = traits_of(entry.key)});
  if (parents_.size() < 2 * most_parents || parents_.size() % most_parents != 0) return;
  // Distils the corpus: the weaker parents are never picked again.
  std::vector<double> weights;
  for (const Parent& parent : parents_) weights.push_back(weight_of(parent));
  std::ranges::nth_element(weights, weights.begin() + most_parents, std::greater());
  for (Parent& parent : parents_) {
    if (!parent.seed && weight_of(parent) < weights[most_parents]) parent.favour = 0;
  }
}

void Schedule::discourage(std::size_t parent, double factor) { parents_[parent].favour *= factor; }

double Schedule::caution_about(const Arm& arm) const {
  const double trouble = 1 + 25 * arm.failure_rate();
  return (avoids_hangs_ && arm.total.hangs > 0.3 ? 1e-6 : 1) / (trouble * trouble);
}

double Schedule::rate_of(const std::vector<Arm*>& traits) const {
  double rate = 1;
  for (const Arm* trait : traits)
    rate *= std::clamp(relative_rate(*trait, all_valid_, 8, promise_of_an_option), 0.5, 3.0);
  return rate;
}

double Schedule::favour_of(const std::string& key) { return std::pow(rate_of(traits_of(key)), 4); }

double Schedule::weight_of(const Parent& parent) const {
  if (parent.favour == 0) return 0;
  const double rate = relative_rate(parent.arm, all_valid_, 6, parent.promise, parent.size_cost) *
                      rate_of(parent.traits);
  return parent.favour * rate * rate * rate * caution_about(parent.arm);
}

double Schedule::weight_of(const Mutator& mutator) const {
  const Arm& arm = arms_.find(mutator.name)->second;
  const Arm& all = mutator.intent == Intent::invalid ? all_mistakes_ : all_valid_;
  const double rate = std::clamp(relative_rate(arm, all, 3, promise_of_a_mutator), 0.2, 3.0);
  return mutator.weight * rate * rate * caution_about(arm);
}

std::optional<std::size_t> Schedule::pick_parent(Random& random, const std::string* key) const {
  for (const bool seeds_only : {random.chance(share_of_seeds), false}) {
    std::vector<double> weights;
    double total = 0;
    for (const Parent& parent : parents_) {
      const bool fits = (parent.seed || !seeds_only) && (key == nullptr || parent.key == *key);
      total += weights.emplace_back(fits ? weight_of(parent) : 0);
    }
    if (total > 0) return random.weighted(weights);
  }
  return std::nullopt;
}

std::vector<Mutator> Schedule::mutators(bool mistakes) const {
  std::vector<Mutator> weighted;
  for (const Mutator& mutator : mutators_) {
    if ((mutator.intent == Intent::invalid) != mistakes) continue;
    weighted.emplace_back(mutator).weight = weight_of(mutator);
  }
  return weighted;
}

// The root keeps one lucky case from deciding everything.
double Schedule::worth_of(double sites) const {
  return std::min(6.0, std::sqrt(sites / std::max(usual_gain_, 0.25)));
}

void Schedule::add_gain(double sites) {
  const double step = std::max(0.01, 1.0 / static_cast<double>(++gains_));
  // The first builds of a worker reach thousands of sites that every build does.
  usual_gain_ += step * (std::min(sites, 10 * usual_gain_ + 50) - usual_gain_);
}

// A failure is laid mostly on those of its parent and mutators that have failed before, which soon
// singles out the one that causes it.
void Schedule::add_yield(std::size_t parent, const TestCase& mutant, const Yield& yield) {
  std::vector<Arm*> used;
  bool is_mistake = false;
  for (const MutationStep& step : mutant.mutations) {
    const auto mutator = std::ranges::find(mutators_, step.mutator, &Mutator::name);
    if (mutator == mutators_.end()) continue;
    is_mistake |= mutator->intent == Intent::invalid;
    used.push_back(&arms_[step.mutator]);
  }
  Arm& of_parent = parents_[parent].arm;
  const double parents_part = of_parent.failure_rate();
  double suspicion = parents_part;
  std::vector<double> parts;
  for (const Arm* arm : used) suspicion += parts.emplace_back(arm->failure_rate());
  for (std::size_t i = 0; i < used.size(); ++i) {
    used[i]->add(yield, 1.0 / static_cast<double>(used.size()), parts[i] / suspicion);
  }

  Arm& all = is_mistake ? all_mistakes_ : all_valid_;
  all.fade(0.997);
  all.add(yield, 1, 1);
  if (is_mistake) return;
  of_parent.add(yield, 1, parents_part / suspicion);
  for (auto& [name, arm] : arms_) arm.fade(0.9997);
  for (auto& [word, trait] : traits_) trait.fade(0.997);
  for (Arm* trait : traits_of(joining_key(mutant))) trait->add(yield, 1, 0);
}

}  // namespace clstress
