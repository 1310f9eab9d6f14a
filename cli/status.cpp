// clstress status: shows a campaign, running or not.
#include "cli/commands.hpp"
#include "cli/summaries.hpp"
#include "store/campaign_state.hpp"

namespace clstress::cli {
namespace {

class StatusCommand : public Command {
 public:
  StatusCommand() : Command("status", "Show a campaign, running or not", "clstress status night") {
    add(required(path_flag("DIR", "", "The campaign's folder", folder_)));
    add(json_flag(json_));
  }

  int run() override {
    const Campaign campaign = Campaign::open(folder_);
    const Summary state = CampaignState(campaign).summary();
    print_summary(state, folder_, json_);
    return exit_status_of(state);
  }

 private:
  fs::path folder_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> status_command() { return std::make_unique<StatusCommand>(); }

}  // namespace clstress::cli
