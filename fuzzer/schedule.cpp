#include "fuzzer/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "fuzzer/cost_model.hpp"

namespace clstress {
namespace {

// A parent or mutator is believed to be usual with the force of this many cases.
constexpr double prior_cases = 4;
// Seeds are small and unlike each other, so they are never crowded out.
constexpr double share_of_seeds = 0.25;
constexpr std::size_t most_parents = 3000;

}  // namespace

void Schedule::Arm::add(const Yield& yield, double share) {
  cases += share;
  total.worth += share * yield.worth;
  total.sites += share * yield.sites;
  total.seconds += share * yield.seconds;
  total.known_failures += share * yield.known_failures;
  total.hangs += share * yield.hangs;
}

void Schedule::Arm::fade(double factor) {
  cases *= factor;
  total = {total.worth * factor, total.sites * factor, total.seconds * factor,
           total.known_failures * factor, total.hangs * factor};
}

Schedule::Schedule(std::vector<Mutator> mutators) : mutators_(std::move(mutators)) {
  for (const Mutator& mutator : mutators_) arms_[std::string(mutator.name)];
}

void Schedule::add_parent(const Admitted& entry) {
  parents_.push_back({.id = entry.id,
                      .key = entry.key,
                      .seed = entry.seed,
                      .promise = std::clamp(entry.worth, 0.5, 3.0),
                      .size_cost = units_of(1, entry.bytes) / 2});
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

// Worth for each second, against the campaign's own.
double Schedule::rate_of(const Arm& arm, double promise, double size_cost) const {
  const double usual_worth = (overall_.total.worth + 1) / (overall_.cases + 1);
  const double usual_seconds = (overall_.total.seconds + 1e-3) / (overall_.cases + 1e-3);
  return (prior_cases * promise + arm.total.worth / usual_worth) /
         (prior_cases * size_cost + arm.total.seconds / usual_seconds);
}

double Schedule::weight_of(const Parent& parent) const {
  if (parent.favour == 0) return 0;
  const double caution = avoids_hangs_ && parent.arm.total.hangs >= 1 ? 1e-6 : 1;
  const double rate = rate_of(parent.arm, parent.promise, parent.size_cost);
  const double trouble = 1 + 8 * parent.arm.total.known_failures / (parent.arm.cases + 4);
  return parent.favour * rate * rate * caution / (trouble * trouble);
}

double Schedule::weight_of(const Mutator& mutator) const {
  const Arm& arm = arms_.find(mutator.name)->second;
  const double rate = std::clamp(rate_of(arm, 1, 1), 0.1, 4.0);
  const double trouble = 1 + arm.total.known_failures + arm.total.hangs;
  const double caution = avoids_hangs_ && arm.total.hangs > 0.2 ? 1e-6 : 1;
  return mutator.weight * rate * rate * caution / (trouble * trouble);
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

std::vector<Mutator> Schedule::pick_mutators(Random& random, bool may_be_invalid) const {
  std::array<std::vector<Mutator>, 2> kinds;
  std::array<double, 2> totals{};
  for (Mutator mutator : mutators_) {
    const std::size_t kind = mutator.intent == Intent::invalid ? 1 : 0;
    mutator.weight = weight_of(mutator);
    totals.at(kind) += mutator.weight;
    kinds.at(kind).push_back(mutator);
  }
  return kinds.at(may_be_invalid ? random.weighted(totals) : 0);
}

// A mutation costs far less than a build, so deep stacks reach more for their time, until they fail
// too often.
unsigned Schedule::pick_depth(Random& random) const {
  constexpr double prior_seconds_share = 0.05;
  Arm all;
  for (const auto& [depth, arm] : depths_) all.add(arm.total, 1);
  std::vector<double> weights;
  for (const auto& [depth, arm] : depths_) {
    double rate = 1;
    if (all.total.sites > 0) {
      const double prior = prior_seconds_share * all.total.seconds;
      const double usual = all.total.sites / all.total.seconds;
      rate = (prior + arm.total.sites / usual) / (prior + arm.total.seconds);
    }
    const double trouble = 1 + 4 * (arm.total.known_failures + arm.total.hangs) / (arm.cases + 5);
    weights.push_back(std::max(0.03, std::pow(rate / trouble, 4)) / std::sqrt(depth));
  }
  return std::next(depths_.begin(), static_cast<std::ptrdiff_t>(random.weighted(weights)))->first;
}

void Schedule::add_depth_yield(unsigned depth, const Yield& yield) {
  Yield bounded = yield;
  bounded.sites = std::min(yield.sites, 8 * usual_gain_ + 8);
  for (auto& [other, arm] : depths_) arm.fade(0.998);
  depths_.at(depth).add(bounded, 1);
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

void Schedule::add_yield(std::size_t parent, const std::vector<MutationStep>& steps,
                         const Yield& yield) {
  constexpr double fading = 0.9997;
  overall_.fade(0.997);
  overall_.add(yield, 1);
  parents_[parent].arm.add(yield, 1);
  for (auto& [name, arm] : arms_) arm.fade(fading);
  for (const MutationStep& step : steps) {
    const auto arm = arms_.find(step.mutator);
    if (arm != arms_.end()) arm->second.add(yield, 1.0 / static_cast<double>(steps.size()));
  }
}

}  // namespace clstress
