// clstress stress: sweeps the launch of one kernel over sizes, memory, queues and threads.
#include "campaign/stress_run.hpp"
#include "cli/campaign_command.hpp"
#include "cli/commands.hpp"
#include "cli/sweep_table.hpp"
#include "core/log.hpp"
#include "core/scratch.hpp"
#include "store/campaign_state.hpp"

namespace clstress::cli {
namespace {

class StressCommand : public CampaignCommand {
 public:
  StressCommand()
      : CampaignCommand("stress", "Sweep a kernel's launch over sizes, memory, queues and threads",
                        "clstress stress render.cl -t nvidia -D SAMPLES=4 -o stressed") {
    add(required(path_flag("FILE", "FILE", "The kernel", file_)));
    add(output_flag());
    const auto axes = names_of(SweepAxis{});
    add({{"--size", "WxH", "A global size to try (default: five, from 64x64 to 3840x2160)",
          Flag::Kind::repeated,
          [this](const std::string& text) { sweep_.sizes.push_back(parse_extent(text)); }},
         {"--group", "WxH", "The work-group size (default: the case's, or the driver's choice)",
          Flag::Kind::single, [this](const std::string& text) { group_ = parse_extent(text); }},
         {.names = "--axis",
          .value_name = "NAME",
          .help = "size, group, buffer, private, local, queues, builders or release (default: all)",
          .kind = Flag::Kind::repeated,
          .take =
              [this](const std::string& text) {
                sweep_.axes.push_back(parse_name<SweepAxis>(text));
              },
          .choices = {axes.begin(), axes.end()}},
         list_flag("--width-arg", "NAME",
                   "An argument that takes the width (default: width, w, cols, columns)",
                   sweep_.size_arguments.width),
         list_flag("--height-arg", "NAME", "One that takes the height (default: height, h, rows)",
                   sweep_.size_arguments.height),
         list_flag("--items-arg", "NAME",
                   "One that takes the number of items (default: n, count, size, length)",
                   sweep_.size_arguments.items),
         number_flag("--repeat", "Runs at each point (default: 10)", repeats_, 1, 10000),
         number_flag("--resets", "Stop after N failed launches on a GPU (default: 20)", resets_, 1,
                     10000)});
    add_campaign_flags(Keeping::for_this_command);
  }

  int run() override {
    const double started = steady_now();
    const ScratchFolder scratch;
    Campaign campaign =
        Campaign::open_or_begin(output_.empty() ? scratch.path() / "campaign" : output_);
    settings_.settle({});
    sweep_.repeats = static_cast<unsigned>(repeats_.value_or(sweep_.repeats));
    sweep_.most_resets = static_cast<unsigned>(resets_.value_or(sweep_.most_resets));
    Plan plan = plan_for(started);
    plan.oracles = test_.oracles.chosen({});
    plan.files = {{file_}};
    plan.read = [test = read_kernel()](const fs::path& /*file*/) { return test; };
    refuse_offline_targets(campaign);
    add_targets(campaign, plan, Depth::launch);

    for (std::size_t i = 0; i < plan.targets.size(); ++i) {
      if (const Target& target = plan.targets[i].target; target.kind == TargetKind::gpu) {
        log::warning(
            "large launches on {} can freeze a desktop; a finding there is left for `clstress "
            "reduce`",
            target.name);
        plan.triage.reduce = false;
      }
      sweep_into(campaign, plan, i, sweep_,
                 [](const SweepPoint& point) { log::info("{}", point_line(point)); });
    }
    plan.files.clear();
    plan.runs = 0;
    if (!output_.empty()) return conduct(campaign, plan);

    Summary state = CampaignState(campaign).summary();
    state.seconds = steady_now() - started;
    for (Finding& finding : state.findings) finding.dir.clear();
    return conclude(state);
  }

 private:
  TestCase read_kernel() const {
    if (test_.depth.value_or(Depth::launch) != Depth::launch) {
      throw Error("stress always launches; leave out --depth");
    }
    TestCase test = test_.read(file_);
    if (group_) test.launch.local = {group_->width};
    if (group_ && group_->height > 1) test.launch.local.push_back(group_->height);
    return test;
  }

  void refuse_offline_targets(const Campaign& campaign) const {
    for (const Target& target : targets_for(campaign)) {
      if (target.kind == TargetKind::offline) {
        throw Error("{} only compiles; choose a device with -t", target.name);
      }
    }
  }

  fs::path file_;
  SweepSettings sweep_;
  std::optional<Extent> group_;
  std::optional<std::uint64_t> repeats_;
  std::optional<std::uint64_t> resets_;
};

}  // namespace

std::unique_ptr<Command> stress_command() { return std::make_unique<StressCommand>(); }

}  // namespace clstress::cli
