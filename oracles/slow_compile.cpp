// A build finishes, but costs far more than the kernel's size predicts, and the cost grows steeply
// with the number of copies of one construct.
#include <algorithm>

#include "core/units.hpp"
#include "language/tokens.hpp"
#include "oracles/growth.hpp"

namespace clstress::oracles {
namespace {

constexpr double least_seconds = 2;
constexpr double least_idle_seconds = 0.02;
constexpr double times_the_prediction = 10;
constexpr double tokens_for_an_idle_build = 1500;  // These may cost one more empty build.
constexpr std::uint64_t least_memory = 1ULL << 30;
constexpr double most_error = 4;
constexpr double least_power = 2.5;  // Compilers are quadratic in many places, by design.

}  // namespace

void judge_cost(Context& context, Outcome& outcome) {
  // A margin, so that a case that is too slow in a warm worker is still too slow in a fresh one.
  const double margin = outcome.warm ? 1.3 : 1;
  const double seconds = outcome.cpu_seconds / margin;
  const double memory = static_cast<double>(outcome.peak_memory) / margin;
  if (seconds < (memory < least_memory ? least_seconds : least_seconds / 3)) return;

  // The size is that after macros are expanded.
  const Flattened flat = context.parser.flatten(context.test(), context.job.folder);
  if (!flat.diagnosis.compiles()) return;
  const std::size_t tokens = tokenize(flat.test.source).size();
  const double size = 1 + static_cast<double>(tokens) / tokens_for_an_idle_build;
  const Outcome idle = idle_build(context);
  if (idle.verdict != Verdict::success) return;
  const bool is_slow =
      seconds >= std::max(least_seconds, times_the_prediction * size *
                                             std::max(least_idle_seconds, idle.cpu_seconds));
  const bool is_large = memory >= size * least_memory;
  if (!is_slow && !is_large) return;

  std::optional<Growth> growth =
      measure_growth(context, std::min(context.job.limits.timeout, 1.5 * outcome.cpu_seconds));
  if (!growth || (!growth->exponential && growth->rate < least_power)) return;
  // If the fit does not predict the whole kernel's time, either the compiler caps this cost or
  // another construct causes it.
  const double error = fitted_seconds(*growth, growth->full_size) / outcome.cpu_seconds;
  if (std::max(error, 1 / error) > most_error) return;
  set_finding(outcome, FindingKind::slow_compile, Failure::slow_compile, growth->construct);
  outcome.message =
      fmt::format("{} tokens take {} of CPU time and {}, and an empty kernel {}; the time {}",
                  tokens, duration_text(outcome.cpu_seconds), size_text(outcome.peak_memory),
                  duration_text(idle.cpu_seconds), growth->law);
  outcome.growth = std::move(growth);
}

}  // namespace clstress::oracles
