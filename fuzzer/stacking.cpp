#include "fuzzer/stacking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/tuning.hpp"

namespace clstress {
namespace {

Round faded_sum(const Round& old, double fading, const Round& next) {
  return {fading * old.seconds + next.seconds, fading * old.sites + next.sites,
          fading * old.cases + next.cases, fading * old.units + next.units,
          fading * old.failures + next.failures};
}

}  // namespace

Stacking::Stacking(bool has_mistakes, bool has_others)
    : has_mistakes_(has_mistakes), has_others_(has_others) {}

// A depth's share of the time, where 1 is for the usual gain in coverage. Nearby depths are
// averaged in, since a slow driver gives each too few batches to be judged alone.
double Stacking::share_of(std::size_t index) const {
  constexpr double weight_of_next_depth = 0.45;
  double all_gain = 1e-9;
  double all_seconds = 1e-9;
  double gain = 0;
  double seconds = 0;
  for (std::size_t i = 0; i < arms_.size(); ++i) {
    const double distance = std::abs(static_cast<double>(i) - static_cast<double>(index));
    const double weight = (i == 0) == (index == 0) ? std::pow(weight_of_next_depth, distance) : 0;
    gain += weight * arms_.at(i).gain;
    seconds += weight * arms_.at(i).total.seconds;
    all_gain += arms_.at(i).gain;
    all_seconds += arms_.at(i).total.seconds;
  }
  const double prior = (index == 0 ? 0.01 : 0.04) * all_seconds;
  const double rate =
      recent_.sites > 0 ? (prior + gain * all_seconds / all_gain) / (prior + seconds) : 1;
  // What failures cost is in the seconds already.
  return std::max(0.04, std::pow(rate, tuning.depth_exponent));
}

unsigned Stacking::pick(Random& random) const {
  if (!has_others_) return mistake;
  std::vector<double> weights;
  for (std::size_t i = 0; i < arms_.size(); ++i) weights.push_back(share_of(i));
  const double others = std::accumulate(weights.begin() + 1, weights.end(), 0.0);
  weights.front() = has_mistakes_ ? others * std::clamp(0.04 * weights.front(), 0.02,
                                                        tuning.most_share_for_mistakes)
                                  : 0;
  const double usual = (recent_.seconds + 1e-3) / (recent_.cases + 1);
  for (std::size_t i = 0; i < arms_.size(); ++i) {
    weights[i] *= (arms_.at(i).rounds + 1) / (arms_.at(i).total.seconds + usual);
  }
  return arms_.at(random.weighted(weights)).depth;
}

CaseProfile Stacking::profile_of(unsigned depth) const {
  const Round& total = std::ranges::find(arms_, depth, &Arm::depth)->total;
  const CaseProfile usual;
  return {(total.units + usual.units) / (total.cases + 1),
          (total.failures + 20 * usual.failure_rate) / (total.cases + 20)};
}

void Stacking::add(unsigned depth, const Round& round) {
  // New code gets rarer as a campaign goes on, and one lucky batch must not decide everything.
  const double usual_rate =
      (recent_.sites + round.sites / 10 + 1) / (recent_.seconds + round.seconds + 1e-6);
  const double mean_seconds = recent_.seconds / std::max(recent_.cases, 1.0) * round.cases;
  Round bounded = round;
  bounded.sites =
      std::min(round.sites, 4 * usual_rate * std::max(round.seconds, mean_seconds) + 20);
  const double fading = depth == mistake ? 1 : tuning.decay;
  recent_ = faded_sum(recent_, depth == mistake ? 1 : 0.97, bounded);
  for (Arm& arm : arms_) {
    const bool is_own = arm.depth == depth;
    arm.total = faded_sum(arm.total, fading, is_own ? bounded : Round{});
    arm.rounds = fading * arm.rounds + (is_own ? 1 : 0);
    arm.gain = fading * arm.gain + (is_own ? bounded.sites / usual_rate : 0);
  }
}

}  // namespace clstress
