// clstress replay: says which findings are fixed, which remain and which have changed.
#include "triage/replay.hpp"

#include "cli/commands.hpp"
#include "cli/debugger.hpp"
#include "cli/outcomes.hpp"
#include "cli/terminal.hpp"
#include "cli/test_flags.hpp"
#include "core/log.hpp"
#include "core/words.hpp"
#include "store/campaign_state.hpp"
#include "store/finding_folder.hpp"

namespace clstress::cli {
namespace {

std::vector<Finding> findings_at(const fs::path& path) {
  if (is_finding_folder(path)) return {read_finding_folder(path)};
  if (fs::is_regular_file(path) && is_finding_folder(fs::absolute(path).parent_path())) {
    return {read_finding_folder(fs::absolute(path).parent_path())};
  }
  if (Campaign::is_at(path)) {
    const Campaign campaign = Campaign::open(path);
    return CampaignState(campaign).ranked_findings();
  }
  std::vector<Finding> findings;
  std::error_code not_a_folder;
  for (const auto& entry : fs::directory_iterator(path, not_a_folder)) {
    if (!entry.is_symlink() && is_finding_folder(entry))
      findings.push_back(read_finding_folder(entry));
  }
  if (findings.empty()) {
    throw Error("{} {}; name a campaign, a finding's folder, or a folder of those", path.string(),
                fs::exists(path) ? "holds no finding" : "does not exist");
  }
  std::ranges::sort(findings, {}, &Finding::dir);
  return findings;
}

class ReplayCommand : public Command {
 public:
  ReplayCommand()
      : Command(
            "replay",
            "Run findings again: exit 0 if fixed, 1 if they still fail, 125 if that cannot be told",
            "git bisect run sh -c 'ninja -C build || exit 125; clstress replay "
            "night/findings/3f2a9c01de -t build/libdriver.so'") {
    add(required(
        path_flag("PATH", "", "A finding's folder, a folder of them, or a campaign", path_)));
    std::vector<Flag> of_target = target_flags(request_);
    of_target.front().help =
        "A target in place of each finding's own: a name, or a path to a driver";
    add(of_target);
    add(limits_.flags());
    add(text_flag("--under", "'CMD ...'", "Run one finding under a debugger, such as 'gdb --args'",
                  under_));
    add(toggle("-v,--verbose", "Show whole stacks, build logs and the driver's output", verbose_));
    add(json_flag(json_));
  }

  int run() override {
    std::vector<Finding> findings = findings_at(path_);
    if (!under_.empty() && findings.size() != 1) {
      throw Error("--under takes one finding, not {}; name its folder", findings.size());
    }
    std::map<Standing, unsigned> counts;
    for (Finding& finding : findings) {
      finding.limits = limits_.applied_to(finding.limits);
      try {
        for (const Target& target : targets_for(finding)) ++counts[replay_on(finding, target)];
      } catch (const Error& error) {
        log::info("clstress: {}: {}", finding.id, printable(error.what()));
        ++counts[Standing::changed];
      }
    }
    if (findings.size() != 1) {
      log::info("{} fixed, {} remain, {} changed or could not be run", counts[Standing::fixed],
                counts[Standing::remains], counts[Standing::changed]);
    }
    if (counts[Standing::remains] > 0) return found;
    return counts[Standing::changed] > 0 ? untestable : behaved;
  }

 private:
  const std::vector<Target>& targets_for(const Finding& finding) {
    const bool is_overridden = !request_.names.empty() || !request_.commands.empty();
    std::vector<Target>& targets =
        targets_[is_overridden ? "" : finding.target.name + finding.target.library];
    if (!targets.empty()) return targets;
    if (is_overridden) return targets = select_targets(request_);
    Target stored = finding.target;
    for (const auto& [variable, value] : request_.environment) stored.environment[variable] = value;
    if (!request_.wrapper.empty()) stored.wrapper = request_.wrapper;
    return targets = {find_moved(stored)};
  }

  // On another machine the driver lies elsewhere.
  static Target find_moved(const Target& stored) {
    try {
      return find_again(stored);
    } catch (const Error&) {
      for (const Target& target : list_targets({.environment = stored.environment})) {
        if (target.platform == stored.platform && target.version == stored.version)
          return find_again(target);
      }
      throw;
    }
  }

  Standing replay_on(Finding finding, const Target& target) const {
    if (!under_.empty()) {
      finding.target = target;
      return run_under(split_words(under_), finding) ? Standing::fixed : Standing::remains;
    }
    Classifier classifier(target);
    const Replay again = replay(finding, classifier);
    print_outcome({.file = finding.dir + "/repro.cl",
                   .target = target.name,
                   .outcome = again.outcome,
                   .failed = again.standing == Standing::fixed ? 0U : 1U,
                   .runs = again.runs,
                   .standing = std::string(name_of(again.standing)),
                   .id = finding.id},
                  json_, verbose_);
    return again.standing;
  }

  fs::path path_;
  TargetRequest request_;
  LimitFlags limits_;
  std::string under_;
  std::map<std::string, std::vector<Target>> targets_;
  bool verbose_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace clstress::cli
