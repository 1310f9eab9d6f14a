// What fuzz, triage and stress share: their flags, the plan that those make, and the run itself.
#pragma once

#include "campaign/plan.hpp"
#include "cli/kernel_results.hpp"
#include "cli/known_flag.hpp"
#include "cli/settings.hpp"
#include "cli/test_flags.hpp"
#include "core/summary.hpp"

namespace clstress::cli {

class CampaignCommand : public Command {
 protected:
  using Command::Command;

  Flag output_flag();
  void add_campaign_flags(Keeping keeping);
  // Those that the flags name, or else those of the campaign, or else the first device. Throws if
  // the campaign holds build options that this user does not trust.
  std::vector<Target> targets_for(const Campaign& campaign) const;
  // With no targets yet. Call it after Settings::settle().
  Plan plan_for(double started) const;
  // For a command that runs given files: plans its targets, and adds them to the campaign. With
  // no depth, each has the one that reaches its back end.
  void add_targets(Campaign& campaign, Plan& plan, std::optional<Depth> depth) const;
  int conclude(const Summary& state, const std::vector<KernelResult>& kernels = {}) const;
  int conduct(const Campaign& campaign, const Plan& plan) const;

  Settings settings_;
  fs::path output_;
  TestFlags test_;

 private:
  enum class FailOn { any, fresh };
  friend constexpr auto names_of(FailOn /*tag*/) { return std::array{"any", "new"}; }

  std::optional<double> time_;
  std::optional<std::uint64_t> jobs_;
  KnownFlag known_;
  std::string baseline_;
  std::optional<FailOn> fail_on_;
  std::string hook_;
  bool no_reduce_ = false;
  bool keep_names_ = false;
  bool json_ = false;
};

}  // namespace clstress::cli
