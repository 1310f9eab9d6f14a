#include "campaign/supervisor.hpp"

#include <set>

#include "campaign/engine_pool.hpp"
#include "campaign/live_reports.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/periodic.hpp"

namespace clstress {
namespace {

void save_lost_cases(const Campaign& campaign, const CampaignState& stored,
                     ProgressListener& listener) {
  for (const auto& [id, shard] : stored.shards()) {
    const std::optional<InFlight> lost = shard.lost_in_flight();
    if (!lost || lost->cases.empty()) continue;
    TestCase test = lost->cases.front();
    test.depth = shard.began()->depth;
    const fs::path file = campaign.case_file(Shelf::suspects, case_id(test));
    if (fs::exists(file)) continue;
    campaign.put_case(Shelf::suspects, test);
    listener.tell(fmt::format(
        "warning: this machine went down while {} had {}{}; it is a suspect, and is not run again",
        shard.began()->target->name, lost->finding.empty() ? "" : "a variant of ", file.string()));
  }
}

void notice_new_builds(const Plan& plan, CampaignState& stored, ProgressListener& listener) {
  for (const PlannedTarget& planned : plan.targets) {
    const std::optional<Target>& before = stored.target(planned.target.name).latest.target;
    if (before && before->build_id != planned.target.build_id) {
      listener.tell(
          fmt::format("{} has changed since this campaign last ran: its coverage starts again, and "
                      "its findings are replayed",
                      before->name));
    }
  }
}

void mention_unconfirmed(const Plan& plan, CampaignState& stored, ProgressListener& listener) {
  std::set<std::pair<std::string, Signature>> signatures;
  for (const PlannedTarget& planned : plan.targets) {
    const TargetState& state = stored.target(planned.target.name);
    for (const auto& [id, suspect] : state.suspects) {
      if (!state.judged.contains(id) &&
          stored.findings().find(planned.target.name, suspect.signature) == nullptr) {
        signatures.emplace(planned.target.name, suspect.signature);
      }
    }
  }
  if (signatures.empty()) return;
  listener.tell(
      fmt::format("{} more possible finding{} saved; running this again confirms or dismisses {}",
                  signatures.size(), signatures.size() == 1 ? " is" : "s are",
                  signatures.size() == 1 ? "it" : "them"));
}

TimelinePoint point_of(const Summary& summary) {
  return {summary.seconds, summary.tally.runs(), summary.coverage, summary.findings.size()};
}

}  // namespace

Summary run_campaign(const Campaign& campaign, Plan plan, ProgressListener& listener) {
  CampaignState stored(campaign);
  LiveReports reports(campaign);
  Summary summary = stored.summary();
  // A resumed campaign must draw other mutants than it did before.
  plan.fuzz.random_seed += summary.tally.runs() << 32;
  reports.update_folders(summary);
  listener.show(summary);
  save_lost_cases(campaign, stored, listener);
  notice_new_builds(plan, stored, listener);

  std::set<std::string> told;
  EnginePool engines(campaign, plan, [&](const std::string& line) {
    constexpr std::size_t most_remembered = 1000;
    if (told.size() > most_remembered) told.clear();
    if (told.insert(line).second) listener.tell(line);
  });
  std::optional<Shard> shard(std::in_place, campaign);
  log::copy_to(shard->files().log());
  const auto catch_up = [&] {
    shard->status.seconds = steady_now() - plan.time.started;
    shard->save_status();
    stored.refresh();
    summary = stored.summary();
  };

  Periodic reading(0.5, 0.005);
  Periodic writing(10, 0.005);
  double next_point = 0;
  while (interrupt_signal() == 0 && steady_now() < plan.time.deadline &&
         engines.run_for(std::min(0.5, plan.time.deadline - steady_now()))) {
    reading.run_if_due([&] {
      catch_up();
      reports.update_folders(summary);
    });
    writing.run_if_due([&] { reports.update_all(summary); });
    if (const double seconds = shard->status.seconds; seconds >= next_point) {
      shard->append(point_of(summary), Durability::cached);
      next_point = seconds + std::max(2.0, seconds / 40);
    }
    listener.show(summary);
  }
  engines.stop();
  if (!engines.failure().empty()) throw Error("{}", engines.failure());

  catch_up();
  shard->append(point_of(summary));
  shard.reset();
  stored.refresh();
  summary = stored.summary();
  reports.update_all(summary);
  listener.show(summary);
  mention_unconfirmed(plan, stored, listener);
  if (engines.ran_out_of_cases()) {
    listener.tell(
        "warning: no new case can be made: no seed builds, or no chosen mutator applies to those "
        "that do; try other --seeds or -m");
  }
  return summary;
}

}  // namespace clstress
