// clstress triage: turns a set of kernels into a campaign of grouped, reduced findings.
#include "cli/campaign_command.hpp"
#include "cli/commands.hpp"
#include "core/case_file.hpp"

namespace clstress::cli {
namespace {

class TriageCommand : public CampaignCommand {
 public:
  TriageCommand()
      : CampaignCommand("triage", "Group kernels by their bugs, and reduce and report each",
                        "clstress triage crashers/ -t rusticl -o triaged") {
    add(required(paths_flag("PATH", "", "Kernels, or folders of them", paths_)));
    add(required(output_flag()));
    add_campaign_flags(Keeping::for_this_command);
  }

  int run() override {
    const double started = steady_now();
    Campaign campaign = Campaign::open_or_begin(output_);
    settings_.settle({});
    Plan plan = plan_for(started);
    plan.files = input_files(campaign);
    plan.triage.has_input_files = true;
    plan.read = [this](const fs::path& file) { return cases_.at(file); };

    add_targets(campaign, plan, test_.depth);
    return conduct(campaign, plan);
  }

 private:
  // The smallest come first, so that each finding starts from the smallest of its members.
  std::vector<InputFile> input_files(const Campaign& campaign) {
    std::vector<fs::path> paths;
    std::set<fs::path> seen;
    for (const fs::path& file : find_kernels(paths_)) {
      if (!fs::is_regular_file(file))
        throw Error("{} is not a file; save the kernel first", file.string());
      const fs::path whole = fs::absolute(file).lexically_normal();
      const bool is_output = whole.string().starts_with((campaign.folder() / "").string());
      if (!is_output && seen.insert(whole).second) paths.push_back(file);
    }
    if (paths.empty())
      throw Error("every kernel named is inside {}; choose another folder with -o",
                  output_.string());
    std::vector<InputFile> files;
    for (SeedFile& file : test_.read_all(paths)) {
      files.push_back({file.name, file.test.source.size(), is_captured_launch(file.test)});
      cases_[file.name] = std::move(file.test);
    }
    std::ranges::sort(files, {},
                      [](const InputFile& file) { return std::tie(file.bytes, file.path); });
    return files;
  }

  std::vector<fs::path> paths_;
  std::map<fs::path, TestCase> cases_;
};

}  // namespace

std::unique_ptr<Command> triage_command() { return std::make_unique<TriageCommand>(); }

}  // namespace clstress::cli
