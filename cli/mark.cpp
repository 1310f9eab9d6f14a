// clstress mark: records findings as known, filed or ignored.
#include "campaign/live_reports.hpp"
#include "cli/commands.hpp"
#include "cli/known_flag.hpp"
#include "cli/terminal.hpp"
#include "core/clock.hpp"
#include "core/file_lock.hpp"
#include "core/text.hpp"
#include "store/campaign_state.hpp"
#include "store/finding_folder.hpp"
#include "store/shard.hpp"

namespace clstress::cli {
namespace {

// Other campaigns read the mark from the known-findings file when they next run.
void record_mark_in_campaign(const Finding& finding) {
  const fs::path folder = fs::canonical(finding.dir).parent_path().parent_path();
  if (!Campaign::is_at(folder)) return;
  const Campaign campaign = Campaign::open(folder);
  CampaignState stored(campaign);
  const Began latest = stored.target(finding.target.name).latest;
  Shard(campaign, latest.target.value_or(finding.target), latest.depth)
      .append(Marked{finding.signature, finding.mark, finding.url, unix_now(), finding.id});
  stored.refresh();
  LiveReports(campaign).update_all(stored.summary());
}

class MarkCommand : public Command {
 public:
  MarkCommand()
      : Command("mark", "Mark findings, so that later campaigns count them and stay quiet",
                "clstress mark night/findings/3f2a9c01de --as filed --url "
                "https://example.org/issues/1") {
    add(required(paths_flag("FINDING", "", "Findings' folders", folders_)));
    add({.names = "--as",
         .value_name = "MARK",
         .help = "known, filed, ignored, or none to take the mark off (default: filed with --url, "
                 "else known)",
         .take =
             [this](const std::string& text) {
               mark_ = lower_case(text) == "none" ? Mark::none : parse_name<Mark>(text);
             },
         .choices = {"known", "filed", "ignored", "none"}});
    add(text_flag("--url", "URL", "Where it has been filed", url_));
    add(known_.flag());
  }

  int run() override {
    const Mark mark = mark_.value_or(url_.empty() ? Mark::known : Mark::filed);
    if (mark == Mark::filed && url_.empty())
      throw Error("--as filed needs --url, where it has been filed");
    std::vector<Finding> findings;
    for (const fs::path& folder : folders_) {
      if (!is_finding_folder(folder)) {
        throw Error("{} has no finding.json; name a folder under a campaign's findings/",
                    folder.string());
      }
      Finding& finding = findings.emplace_back(read_finding_folder(folder));
      finding.mark = mark;
      finding.url = url_;
    }
    const FileLock lock(resolved_path(known_.path()));
    update_known_file(known_.path(), findings);
    for (const Finding& finding : findings) {
      record_mark_in_campaign(finding);
      print_line(printable(fmt::format("{} is {} in {}", finding.id,
                                       mark == Mark::none ? "no longer" : name_of(mark),
                                       known_.path().string())));
    }
    return behaved;
  }

 private:
  std::vector<fs::path> folders_;
  std::optional<Mark> mark_;
  std::string url_;
  KnownFlag known_;
};

}  // namespace

std::unique_ptr<Command> mark_command() { return std::make_unique<MarkCommand>(); }

}  // namespace clstress::cli
