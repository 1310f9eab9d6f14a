#include "watchdog/targets.hpp"

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "cli/test_flags.hpp"
#include "core/json.hpp"
#include "core/release.hpp"
#include "core/text.hpp"

namespace clstress::cli {
namespace {

Json target_rows(const std::vector<Target>& targets) {
  Json rows = Json::array();
  for (const Target& target : targets) {
    rows.push_back({{"name", target.name},
                    {"platform", target.platform},
                    {"device", target.device},
                    {"version", target.version},
                    {"kind", target.kind},
                    {"back_end_depth", target.back_end_depth},
                    {"compile_only", target.compile_only},
                    {"release", release_text(release_of(target))}});
    // An offline compiler or a compile-only device has no dialect until it is selected.
    if (!target.build_id.empty()) rows.back()["dialect"] = target.dialect;
  }
  return rows;
}

std::string target_table(const std::vector<Target>& targets) {
  std::vector<std::vector<std::string>> rows(1);
  for (const char* heading : {"NAME", "KIND", "RELEASE", "DEVICE"}) {
    rows.front().push_back(paint(Colour::dim, heading));
  }
  for (const Target& target : targets) {
    Release release = release_of(target);
    release.back_end.clear();
    rows.push_back({paint(Colour::bold, printable(target.name)),
                    target.compile_only ? "compile-only" : std::string(name_of(target.kind)),
                    printable(release_text(release)), printable(target.device)});
  }
  return table_text(rows);
}

class TargetsCommand : public Command {
 public:
  TargetsCommand()
      : Command("targets", "List the OpenCL devices and offline compilers that can be tested",
                "clstress targets --json") {
    add(target_flags(request_));
    flags.front().help = replace_all(flags.front().help, "the first device", "every target");
    add(json_flag(json_));
  }

  int run() override {
    const std::vector<Target> targets =
        request_.names_any() ? select_targets(request_) : list_targets(request_);
    if (json_) {
      print_line(json_text(target_rows(targets), 2));
    } else if (!targets.empty()) {
      print_line(target_table(targets));
    }
    return behaved;
  }

 private:
  TargetRequest request_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> targets_command() { return std::make_unique<TargetsCommand>(); }

}  // namespace clstress::cli
