#include "fuzzer/cost_model.hpp"

#include <algorithm>
#include <cmath>

#include "core/tuning.hpp"

namespace clstress {
namespace {

constexpr std::size_t builds_to_calibrate = 3;

}  // namespace

double units_of(std::size_t cases, std::size_t bytes) {
  constexpr double usual_bytes = 1200;
  return static_cast<double>(cases) + static_cast<double>(bytes) / usual_bytes;
}

void CostModel::add_build(double units, const Outcome& outcome) {
  constexpr double fading = 0.99;
  // Each new site stops the driver once, which early in a campaign is most of a build's time.
  constexpr double seconds_for_a_site = 15e-6;
  double seconds = std::max(
      outcome.cpu_seconds / 10,
      outcome.cpu_seconds - seconds_for_a_site * static_cast<double>(outcome.sites.size()));
  // An offline compiler is never warm.
  if (!outcome.warm && (builds_ == 0 ? first_build_seconds_ == 0 : has_been_warm_)) {
    const double extra = std::max(0.01, seconds - seconds_for(units));
    first_build_seconds_ =
        first_build_seconds_ == 0 ? extra : 0.8 * first_build_seconds_ + 0.2 * extra;
    return;
  }
  has_been_warm_ |= outcome.warm;
  if (++builds_ > 10) seconds = std::min(seconds, 3 * seconds_for(units));
  weight_ = fading * weight_ + 1;
  units_ = fading * units_ + units;
  seconds_ = fading * seconds_ + seconds;
  units_squared_ = fading * units_squared_ + units * units;
  products_ = fading * products_ + units * seconds;
}

CostModel::Line CostModel::fit() const {
  if (weight_ == 0) return {};
  const double spread = weight_ * units_squared_ - units_ * units_;
  const double proportional = seconds_ / units_;
  const double slope =
      spread > 1e-6 ? (weight_ * products_ - units_ * seconds_) / spread : proportional;
  const double per_unit = std::clamp(slope, proportional / 20, proportional);
  return {(seconds_ - per_unit * units_) / weight_, per_unit};
}

double CostModel::seconds_for(double units) const {
  const Line line = fit();
  return line.fixed + line.per_unit * units;
}

double CostModel::timeout_for(double units, double full_timeout) const {
  constexpr double least = 1.5;
  constexpr double uncalibrated = 15;
  if (builds_ < builds_to_calibrate) return std::min(full_timeout, uncalibrated);
  const double margin = builds_ < 20 ? 8 : 4;
  return std::min(full_timeout, least + margin * seconds_for(units) + 1.5 * first_build_seconds_);
}

// A failure wastes about half of its batch. Unless it points to its case, the batch is then
// bisected: each step builds again, and about half of them kill a worker.
double CostModel::cost_for_each(std::size_t size, const CaseProfile& profile) const {
  const auto cases = static_cast<double>(size);
  const double whole = seconds_for(cases * profile.units);
  const double by_halves =
      whole + std::log2(cases) * (1.5 * fit().fixed + 0.5 * first_build_seconds_);
  const double isolating = (whole + fit().fixed) / 2 + (1 - pointing_) * by_halves;
  return whole / cases + (size > 1 ? profile.failure_rate * isolating : 0);
}

void CostModel::add_failed_batch(bool pointed) {
  pointing_ += 0.15 * ((pointed ? 1 : 0) - pointing_);
}

std::size_t CostModel::next_batch_size(std::size_t largest, const CaseProfile& profile) {
  if (builds_ < builds_to_calibrate || largest == 1) return 1;
  std::size_t best = 1;
  double least_cost = cost_for_each(1, profile) / tuning.least_batch_gain;
  for (std::size_t size = 2; size <= largest; size += size < 4 ? 2 : 4) {
    if (cost_for_each(size, profile) < least_cost) {
      least_cost = cost_for_each(size, profile);
      best = size;
    }
  }
  ++batches_;
  const bool explores = batches_ % (batches_ < 20 ? 3 : 25) == 1;
  if (!explores) return best;
  return best == 1 ? std::min<std::size_t>(6, largest) : 1;
}

}  // namespace clstress
