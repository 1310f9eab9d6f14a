#include "oracles/growth.hpp"

#include <algorithm>
#include <cmath>

#include "language/guard.hpp"
#include "oracles/scaling.hpp"

namespace clstress::oracles {
namespace {

constexpr std::size_t least_points_above_noise = 3;

struct Line {
  double slope = 0;
  double intercept = 0;
  double residual = 0;
};

Line least_squares(const std::vector<std::pair<double, double>>& points) {
  double mean_x = 0;
  double mean_y = 0;
  for (const auto& [x, y] : points) {
    mean_x += x / static_cast<double>(points.size());
    mean_y += y / static_cast<double>(points.size());
  }
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (const auto& [x, y] : points) {
    xx += (x - mean_x) * (x - mean_x);
    xy += (x - mean_x) * (y - mean_y);
    yy += (y - mean_y) * (y - mean_y);
  }
  return {xy / xx, mean_y - xy / xx * mean_x, yy - xy * xy / xx};
}

double floor_of(const Growth& growth) {
  return std::ranges::min(growth.points, {}, &GrowthPoint::seconds).seconds;
}

// Whether the point's time exceeds the fixed cost by more than noise and the clock's resolution.
bool is_above_noise(const GrowthPoint& point, double floor) {
  return point.finished && point.seconds - floor >= std::max(0.04, 0.5 * floor);
}

std::string law_of(const Growth& growth) {
  if (!growth.exponential) {
    return fmt::format("grows as n^{:.1f}, where n counts each {}", growth.rate, growth.construct);
  }
  if (std::abs(growth.rate - 2) < 0.25) return "doubles with each " + growth.construct;
  return fmt::format("grows {:.2f} times with each {}", growth.rate, growth.construct);
}

std::optional<Job> idle_job(Context& context, const TestCase& test) {
  if (context.job.kernels.empty()) return context.job_for(test);
  const std::optional<TestCase> guarded = with_guard(test, *context.parser.parse(test));
  return guarded ? std::optional(context.job_for(*guarded)) : std::nullopt;
}

class Ladder {
 public:
  Ladder(Context& context, const TestCase& flat, const Series& series, double seconds)
      : context_(context), flat_(flat), series_(series), seconds_(seconds) {}

  std::optional<Growth> climb() {
    const unsigned step = std::max(1U, series_.size / 12);
    for (unsigned size = 1; size <= series_.size && measure(size); size += step) {
      if (growth_.points.back().seconds > seconds_ / 2 && telling() >= least_points_above_noise)
        break;
    }
    if (growth_.points.empty() || !growth_.points.front().finished) return std::nullopt;
    // A steep curve goes from nothing to the limit within a few steps.
    constexpr unsigned most_refinements = 4;
    for (unsigned i = 0; i < most_refinements && telling() <= least_points_above_noise; ++i) {
      const std::optional<unsigned> size = size_in_last_gap();
      if (!size || !measure(*size)) break;
    }
    return fit_growth(growth_) ? std::optional(growth_) : std::nullopt;
  }

 private:
  std::size_t telling() const {
    const double floor = floor_of(growth_);
    return std::ranges::count_if(growth_.points,
                                 [&](auto& point) { return is_above_noise(point, floor); });
  }

  std::optional<unsigned> size_in_last_gap() const {
    const std::vector<GrowthPoint>& points = growth_.points;
    for (std::size_t i = points.size() - 1; i > 0; --i) {
      if (points[i].size - points[i - 1].size > 1 && is_above_noise(points[i], floor_of(growth_))) {
        return (points[i].size + points[i - 1].size) / 2;
      }
    }
    return std::nullopt;
  }

  // Builds the kernel at this size. False if no larger size should be tried.
  bool measure(unsigned size) {
    TestCase variant = flat_;
    variant.source = apply_edits(flat_.source, series_.cut_to(size)).value_or("");
    if (variant.source.empty() || !context_.parser.check(variant).compiles()) return false;
    std::optional<Job> job = idle_job(context_, variant);
    if (!job) return false;
    job->limits.timeout = seconds_;
    if (!is_warm_) idle_build(context_);
    const Outcome outcome = context_.run(*job);
    is_warm_ = outcome.verdict == Verdict::success;
    if (!is_warm_ && outcome.reason != Reason::busy && outcome.reason != Reason::memory)
      return false;
    growth_.points.push_back({size, outcome.cpu_seconds, outcome.peak_memory, is_warm_});
    std::ranges::sort(growth_.points, {}, &GrowthPoint::size);
    return is_warm_;
  }

  Context& context_;
  const TestCase& flat_;
  const Series& series_;
  double seconds_;
  bool is_warm_ = false;
  Growth growth_{.construct = series_.construct, .full_size = series_.size};
};

}  // namespace

bool fit_growth(Growth& growth) {
  // Over a short range a power law fits any curve, so a higher exponent means exponential growth.
  constexpr double highest_power = 4.5;
  if (growth.points.empty()) return false;
  growth.floor = floor_of(growth);
  std::vector<std::pair<double, double>> by_size;
  std::vector<std::pair<double, double>> by_log_size;
  for (const GrowthPoint& point : growth.points) {
    if (!is_above_noise(point, growth.floor)) {
      // This larger kernel built in about the fixed cost, so the earlier points were noise.
      if (point.finished) by_size = by_log_size = {};
      continue;
    }
    by_size.emplace_back(point.size, std::log(point.seconds - growth.floor));
    by_log_size.emplace_back(std::log(point.size), by_size.back().second);
  }
  if (by_size.size() < least_points_above_noise) return false;
  const Line exponential = least_squares(by_size);
  const Line power = least_squares(by_log_size);
  if (power.slope < 0.5) return false;
  growth.exponential =
      power.slope > highest_power || (power.slope > 2 && exponential.residual < power.residual / 2);
  growth.scale = std::exp((growth.exponential ? exponential : power).intercept);
  growth.rate = growth.exponential ? std::exp(exponential.slope) : power.slope;
  growth.law = law_of(growth);
  return true;
}

std::optional<Growth> measure_growth(Context& context, double seconds) {
  constexpr std::size_t most_series = 3;
  const Flattened flat = context.parser.flatten(context.test(), context.job.folder);
  if (!flat.diagnosis.compiles()) return std::nullopt;
  const std::shared_ptr<const Program> program = context.parser.parse(flat.test);
  const std::vector<Series> series = series_in(*program);
  for (std::size_t i = 0; i < std::min(most_series, series.size()); ++i) {
    if (auto growth = Ladder(context, flat.test, series[i], seconds).climb()) return growth;
  }
  return std::nullopt;
}

Outcome idle_build(Context& context) {
  const Job job = context.job_for({.source = "kernel void k(global int* p) { *p = 0; }\n",
                                   .options = context.test().options,
                                   .route = context.test().route});
  const Outcome first = context.run(job);
  return first.warm || context.target().kind == TargetKind::offline ? first : context.run(job);
}

}  // namespace clstress::oracles
