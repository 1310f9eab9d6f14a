#include "campaign/stress_run.hpp"

#include "campaign/input_files.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "fuzzer/casework.hpp"
#include "fuzzer/history.hpp"
#include "reports/reports.hpp"

namespace clstress {
namespace {

// The point failed in a warm worker, and perhaps seldom.
void confirm_point(Station& station, Classifier& classifier, const Conditions& conditions,
                   const PointResult& failure, const std::string& onset) {
  const SweepPoint& point = failure.point;
  if (station.ledger.findings().find(station.target.name, point.signature) != nullptr) return;
  const ObservedFailure sighting{
      .signature = point.signature,
      .prelude = std::vector(std::min<std::size_t>(point.runs, longest_prelude), failure.test),
      .tries = 6 * point.runs / point.failed};
  std::optional<Confirmed> confirmed = confirm(failure.test, sighting, classifier, conditions);
  if (!confirmed) return;
  Finding& finding = confirmed->finding;
  finding.id = finding_id(station.target.name, finding.signature);
  finding.found_at = unix_now();
  finding.machine = describe_machine();
  finding.onset = onset;
  make_self_contained(finding, classifier, conditions);
  station.record(finding, 0);
}

}  // namespace

void sweep_into(const Campaign& campaign, const Plan& plan, std::size_t target,
                const SweepSettings& settings, const std::function<void(const SweepPoint&)>& show) {
  const fs::path& file = plan.files.front().path;
  Station station(campaign, plan, {target});
  Classifier classifier(station.target);
  const Conditions conditions = station.conditions(Depth::launch);
  const SweepListener listener{
      .before_running = [&](const TestCase& test) { station.shard.set_in_flight({{test}}); },
      .on_point =
          [&](const PointResult& measured) {
            SweepPoint point = measured.point;
            point.file = file.filename();
            const auto verdict = static_cast<std::size_t>(measured.outcome.verdict);
            if (point.runs > 0) ++station.tally().verdicts.at(verdict);
            if (point.cause == Cause::driver)
              station.shard.status.hits[point.signature] += point.failed;
            station.append(point);
            station.keep_up();
            show(point);
          },
      .on_failure =
          std::bind_front(confirm_point, std::ref(station), std::ref(classifier), conditions)};
  try {
    const Spending spending(station, "building");
    sweep(with_own_folder(plan.read(file), file), classifier, conditions, settings, listener);
    apply_marks(station, classifier);
  } catch (const Interrupted&) {
    log::warning("the sweep on {} was cut short", station.target.name);
  }
}

}  // namespace clstress
