#include "watchdog/doctor.hpp"

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "cli/test_flags.hpp"
#include "core/files.hpp"
#include "core/json.hpp"
#include "core/text.hpp"

namespace clstress::cli {
namespace {

class DoctorCommand : public Command {
 public:
  DoctorCommand()
      : Command("doctor", "Check that each target and this machine are fit for a campaign",
                "clstress doctor -t pocl -o night") {
    add(target_flags(request_));
    flags.front().help = replace_all(flags.front().help, "the first device", "every target");
    add(choice_flag("--depth", "DEPTH", "How far to go (default: launch)", depth_));
    add(limits_.flags());
    add(path_flag("-o,--output", "DIR", "Also check the disk of this campaign folder", output_));
    add(json_flag(json_));
  }

  int run() override {
    const HealthCheck scratch = check_temporary_folder();
    DriverSurvey survey;
    try {
      survey = survey_drivers(request_);
    } catch (const Error&) {
      if (scratch.ok) throw;  // Otherwise no worker can start, and that check says why.
    }
    show({scratch});
    if (!output_.empty()) show({check_disk(output_)});
    show({check_ptrace()});
    show(survey.checks);
    for (const Target& target : survey.targets) {
      show(check_target(target, depth_.value_or(Depth::launch), limits_.applied_to(), true));
    }
    if (json_) {
      print_line(json_text(rows_, 2));
    } else {
      print_line(failures_ == 0 ? "Fit for a campaign."
                                : fmt::format("Failed checks: {}", failures_));
    }
    return failures_ == 0 ? behaved : found;
  }

 private:
  void show(const std::vector<HealthCheck>& checks) {
    for (const auto& [target, check, ok, detail] : checks) {
      failures_ += ok ? 0 : 1;
      rows_.push_back({{"target", target}, {"check", check}, {"ok", ok}, {"detail", detail}});
      if (json_) continue;
      print_line(fmt::format("{}  {:<20} {:<9}  {}",
                             ok ? paint(Colour::green, "ok  ") : paint(Colour::red, "FAIL"),
                             printable(target), check, printable(detail)));
    }
  }

  TargetRequest request_;
  LimitFlags limits_;
  std::optional<Depth> depth_;
  fs::path output_;
  bool json_ = false;
  Json rows_ = Json::array();
  int failures_ = 0;
};

}  // namespace

std::unique_ptr<Command> doctor_command() { return std::make_unique<DoctorCommand>(); }

}  // namespace clstress::cli
