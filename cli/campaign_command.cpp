#include "cli/campaign_command.hpp"

#include <sched.h>

#include "campaign/memory_share.hpp"
#include "cli/progress.hpp"
#include "cli/stored_target.hpp"
#include "cli/summaries.hpp"
#include "cli/terminal.hpp"
#include "core/log.hpp"
#include "core/units.hpp"
#include "core/usable_memory.hpp"
#include "store/stored_options.hpp"
#include "store/trust.hpp"
#include "watchdog/discovery/file_targets.hpp"
#include "watchdog/discovery/target_names.hpp"

namespace clstress::cli {
namespace {

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// A target that cannot run as it was stored is left out, and does not stop the others.
std::vector<Target> resumed_targets(const std::vector<Target>& stored,
                                    const TargetRequest& request) {
  std::vector<Target> targets;
  std::vector<std::string> problems;
  for (const Target& target : stored) {
    try {
      const UsableTarget usable = usable_target(target, request);
      if (!usable.held_back.empty()) throw Error("{}", usable.held_back);
      targets.push_back(usable.target);
    } catch (const Error& error) {
      problems.emplace_back(error.what());
    }
  }
  for (std::size_t i = targets.empty() ? 1 : 0; i < problems.size(); ++i)
    log::warning("{}", problems[i]);
  if (targets.empty()) throw Error("{}", problems.front());
  return targets;
}

}  // namespace

Flag CampaignCommand::output_flag() {
  return path_flag("-o,--output", "DIR", "The campaign's folder; one that exists is resumed",
                   output_);
}

void CampaignCommand::add_campaign_flags(Keeping keeping) {
  std::vector<Flag> kept = test_.flags();
  // The campaign stores the targets themselves, not the flags that selected them.
  const auto of_targets = static_cast<std::ptrdiff_t>(target_flags(test_.targets).size());
  add(settings_.deferred({kept.begin(), kept.begin() + of_targets}, Keeping::for_this_command));
  kept.erase(kept.begin(), kept.begin() + of_targets);
  kept.insert(
      kept.end(),
      {jobs_flag("How many cases to run at once (default: one for each core)", jobs_),
       known_.flag(),
       text_flag("--baseline", "NAME",
                 "An older build of the target: label each finding new or present", baseline_),
       choice_flag("--fail-on", "any|new", "Which findings give exit status 1 (default: any)",
                   fail_on_),
       text_flag("--on-finding", "'CMD'",
                 "A shell command for each new finding, once reduced; {} is its folder", hook_),
       toggle("--keep-names", "Keep the kernels' own names in reproducers", keep_names_)});
  add(settings_.deferred(kept, keeping));
  add(settings_.deferred(
      {duration_flag("--time", "Stop after this long, reduction included", time_),
       toggle("--no-reduce", "Confirm findings, but do not reduce or explain them", no_reduce_)},
      Keeping::for_this_command));
  add(json_flag(json_));
}

std::vector<Target> CampaignCommand::targets_for(const Campaign& campaign) const {
  const std::vector<Target>& stored = campaign.settings().targets;
  const TargetRequest& request = test_.targets;
  trust_options(test_.options.options.value_or(""));
  if (Campaign::is_at(campaign.folder())) refuse_untrusted_options(campaign);
  const bool is_named = stored.empty() || request.names_any();
  std::vector<Target> targets =
      is_named ? select_targets(request) : resumed_targets(stored, request);
  if (is_named && request.file.empty()) restore_names(targets, stored);
  for (const Target& target : targets) trust_target(target);
  return targets;
}

Plan CampaignCommand::plan_for(double started) const {
  if (fail_on_ == FailOn::fresh && baseline_.empty()) {
    throw Error("--fail-on new needs --baseline, the build that findings are new against");
  }
  Plan plan{.limits = test_.limits.applied_to(),
            .oracles = test_.oracles.chosen(all_oracles()),
            .jobs = static_cast<unsigned>(jobs_.value_or(usable_cores())),
            // Reserves some time for ending the engines and writing the report.
            .time = {started, time_ ? started + *time_ - std::min(*time_ / 50, 0.5) : never},
            .triage = {.reduce = !no_reduce_, .keep_names = keep_names_, .known = known_.read()}};
  const MemoryShare asked{plan.jobs, plan.limits.memory};
  const MemoryShare share = fit_in_memory(asked, test_.limits.memory.has_value(), usable_memory());
  if ((jobs_ && share.jobs != asked.jobs) ||
      (test_.limits.memory && share.memory != asked.memory)) {
    log::warning("using -j {} and --memory {}, to stay within the {} that may be used here",
                 share.jobs, size_text(share.memory), size_text(usable_memory()));
  }
  plan.jobs = share.jobs;
  plan.limits.memory = share.memory;
  if (!baseline_.empty()) {
    TargetRequest request{.names = {baseline_}, .environment = test_.targets.environment};
    const std::string& file = test_.targets.file;
    if (!file.empty() && !entries_named(read_targets_file(file), baseline_).empty()) {
      request.file = file;
    }
    plan.triage.baseline = select_targets(request).front();
  }
  return plan;
}

void CampaignCommand::add_targets(Campaign& campaign, Plan& plan,
                                  std::optional<Depth> depth) const {
  CampaignSettings kept = campaign.settings();
  for (const Target& target : targets_for(campaign)) {
    plan.targets.push_back({target, depth.value_or(target.back_end_depth)});
    if (std::ranges::count(kept.targets, target.name, &Target::name) == 0) {
      kept.targets.push_back(target);
    }
  }
  campaign.save(kept);
}

int CampaignCommand::conclude(const Summary& state,
                              const std::vector<KernelResult>& kernels) const {
  if (json_ && !kernels.empty()) {
    print_line(summary_json_with(state, kernels));
  } else {
    print_summary(state, output_, json_);
    if (!kernels.empty()) print_kernel_results(kernels);
  }
  if (std::ranges::count(kernels, LaunchStatus::wrong_in_application, &KernelResult::status) != 0)
    return found;
  return exit_status_of(state, fail_on_ == FailOn::fresh);
}

int CampaignCommand::conduct(const Campaign& campaign, const Plan& plan) const {
  Progress progress(plan, hook_);
  const auto [state, shortfall] = run_campaign(campaign, plan, progress);
  progress.finish(state);
  const int status = conclude(state, kernel_results(plan, campaign.folder(), state));
  if (shortfall.empty()) return status;
  if (status == behaved) throw Error("{}", shortfall);
  log::warning("{}", shortfall);
  return status;
}

}  // namespace clstress::cli
