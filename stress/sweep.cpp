#include "stress/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/log.hpp"
#include "core/text.hpp"
#include "stress/gauge.hpp"

namespace clstress {
namespace {

const std::vector<Extent> usual_sizes{
    {64, 64}, {640, 480}, {1280, 720}, {1920, 1080}, {3840, 2160}};

// So many that a point which fails as often as this one passes them all once in 100 times.
unsigned runs_to_pass(const SweepPoint& failing) {
  const double rate = failing.failed / (failing.runs + 1.0);
  return static_cast<unsigned>(
      std::clamp(std::ceil(std::log(0.01) / std::log(1 - rate)), 2.0, 30.0));
}

std::string tally_of(const SweepPoint& point) {
  return fmt::format("{} ({} of {} failed)", point.label, point.failed, point.runs);
}

class Sweeper {
 public:
  Sweeper(Classifier& classifier, const Conditions& conditions, const SweepSettings& settings,
          const SweepListener& listener)
      : settings_(settings),
        listener_(listener),
        gauge_(classifier, conditions, listener, settings.most_resets),
        is_cpu_(classifier.target().kind == TargetKind::cpu) {}

  bool is_spent() const { return gauge_.is_spent(); }

  // Whether the lightest launch of all gets as far as running. A kernel that Clang refuses as well
  // is the user's to mend.
  bool try_plainly(Setting setting, const Diagnosis& diagnosis) {
    setting.test.launch.load.reset();
    const PointResult plain = gauge_.measure(SweepAxis::size, setting, 1, 1);
    const bool is_drivers_fault = plain.point.cause == Cause::driver;
    if (!is_drivers_fault && !diagnosis.compiles()) {
      throw Error("{}: {}",
                  plain.outcome.stage < Stage::launch
                      ? "the kernel does not build"
                      : "clstress cannot parse the kernel, so it cannot set its arguments",
                  diagnosis.gravest(Severity::error)->located());
    }
    if (!is_drivers_fault && plain.outcome.stage >= Stage::launch) return true;
    listener_.on_point(plain);
    if (is_drivers_fault) listener_.on_failure(plain, "");
    return false;
  }

  // Returns how many of the first steps passed.
  std::size_t walk(const Axis& axis) {
    std::size_t passed = 0;
    std::optional<std::uint64_t> last_passing = axis.least;
    std::vector<Signature> seen;
    for (const std::uint64_t& step : axis.steps) {
      const std::optional<Setting> setting = axis.at(step);
      if (!setting || is_spent()) continue;
      const PointResult here =
          gauge_.measure(axis.name, *setting, settings_.repeats, settings_.repeats);
      listener_.on_point(here);
      const Cause cause = here.point.cause;
      if (cause == Cause::none) {
        if (last_passing) last_passing = step;
        passed += &step == &axis.steps[passed] ? 1 : 0;
        continue;
      }
      const bool is_new = std::ranges::count(seen, here.point.signature) == 0;
      if (cause != Cause::limit && is_new)
        follow_up(axis, here, step, std::exchange(last_passing, {}));
      seen.push_back(here.point.signature);
      // Each failure may reset a GPU, so there one rate is enough.
      if (axis.is_monotonic && (cause <= Cause::kernel || !is_cpu_ || is_runaway(here.outcome)))
        break;
    }
    return passed;
  }

 private:
  void follow_up(const Axis& axis, const PointResult& failing, std::uint64_t step,
                 std::optional<std::uint64_t> passing) {
    PointResult smallest = failing;
    std::string onset;
    // To narrow a hang down would take the whole time limit at every step.
    if (passing && !is_runaway(failing.outcome)) onset = narrow(axis, *passing, step, smallest);
    if (smallest.point.cause == Cause::driver) listener_.on_failure(smallest, onset);
  }

  // Halves the gap between a position that passes and one that fails. `smallest` becomes the
  // lightest failure, unless that is much rarer, and so a worse reproducer.
  std::string narrow(const Axis& axis, std::uint64_t low, std::uint64_t high,
                     PointResult& smallest) {
    const unsigned runs = runs_to_pass(smallest.point);
    std::optional<PointResult> below;
    std::string above = smallest.point.label;
    while (high - low > 1 && !is_spent()) {
      const std::uint64_t middle = std::midpoint(low, high);
      const std::optional<Setting> setting = axis.at(middle);
      if (!setting || (below && setting->label == below->point.label)) {
        low = middle;
      } else if (setting->label == above) {
        high = middle;
      } else if (PointResult tried = gauge_.measure(axis.name, *setting, runs, 1);
                 tried.point.failed > 0) {
        high = middle;
        above = setting->label;
      } else {
        low = middle;
        if (tried.point.runs == runs) below = std::move(tried);
      }
    }
    std::string onset;
    if (below) {
      below->point.narrowed = true;
      listener_.on_point(*below);
      onset = "The largest that passed is " + tally_of(below->point) + ". ";
    }
    const std::optional<Setting> first = axis.at(high);
    if (!first || above == smallest.point.label || is_spent()) return std::string(trim(onset));
    PointResult again = gauge_.measure(axis.name, *first, settings_.repeats, settings_.repeats);
    again.point.narrowed = true;
    listener_.on_point(again);
    onset = fmt::format("The smallest {} that failed is {}. {}",
                        axis.name == SweepAxis::size ? "size" : "amount of memory",
                        tally_of(again.point), onset);
    if (again.point.cause == Cause::driver && 2 * again.point.failed >= smallest.point.failed)
      smallest = again;
    return std::string(trim(onset));
  }

  const SweepSettings& settings_;
  const SweepListener& listener_;
  Gauge gauge_;
  bool is_cpu_;
};

void tell_followers(const SizeArguments& followers) {
  std::vector<std::string> parts;
  for (const std::string& name : followers.width) parts.push_back(name + " is the width");
  for (const std::string& name : followers.height) parts.push_back(name + " is the height");
  for (const std::string& name : followers.items) parts.push_back(name + " is the number of items");
  if (!parts.empty()) log::info("arguments that follow the size: {}", join(parts, ", "));
}

}  // namespace

void sweep(const TestCase& test, Classifier& classifier, const Conditions& conditions,
           const SweepSettings& settings, const SweepListener& listener) {
  const ParsedCase parsed_case{test, classifier.parser().parse(test, conditions.folder)};
  const Sizing sizing(parsed_case, settings.size_arguments);
  std::vector<Extent> sizes = settings.sizes.empty() ? usual_sizes : settings.sizes;
  std::ranges::sort(sizes, {}, &Extent::items);
  const Axis by_size = size_axis(sizing, sizes);
  Sweeper sweeper(classifier, conditions, settings, listener);
  const Setting lightest = by_size.at(by_size.steps.front()).value_or(Setting{});
  if (!sweeper.try_plainly(lightest, parsed_case.program->diagnosis)) return;
  if (parsed_case.program->kernels.empty()) throw Error("the file has no kernel to launch");
  tell_followers(sizing.followers());

  const auto is_wanted = [&](SweepAxis name) {
    return settings.axes.empty() || std::ranges::count(settings.axes, name) != 0;
  };
  const std::size_t passed = is_wanted(SweepAxis::size) ? sweeper.walk(by_size) : sizes.size();
  if (passed == 0) return;
  // The other axes use a size that passes, so that a failure is their own doing.
  const Extent base = sizes[std::min<std::size_t>(passed - 1, settings.sizes.empty() ? 1 : passed)];
  for (const char* word : names_of(SweepAxis{})) {
    const auto name = parse_name<SweepAxis>(word);
    if (name == SweepAxis::size || !is_wanted(name)) continue;
    sweeper.walk(axis_at(name, sizing, base, parsed_case, classifier.target().kind));
  }
  if (sweeper.is_spent()) {
    log::warning("{} has failed {} times, so its sweep ends here; --resets allows more",
                 classifier.target().name, settings.most_resets);
  }
}

}  // namespace clstress
