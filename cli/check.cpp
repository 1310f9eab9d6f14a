// clstress check: classifies kernels.
#include "cli/commands.hpp"
#include "cli/known_flag.hpp"
#include "cli/outcomes.hpp"
#include "cli/test_flags.hpp"
#include "cli/verdict_table.hpp"
#include "core/case_file.hpp"
#include "core/error.hpp"
#include "oracles/captured_launch.hpp"
#include "triage/marks.hpp"

namespace clstress::cli {
namespace {

class CheckCommand : public Command {
 public:
  CheckCommand()
      : Command("check", "Build kernels and classify each: success, error, crash or hang",
                "clstress check kernel.cl -t pocl --depth launch --repeat 10") {
    add(required(
        paths_flag("FILE", "FILE", "Kernels, folders of them, or - for standard input", paths_)));
    add(test_.flags());
    add(number_flag("--repeat", "Run each case N times in fresh workers, and give the rate",
                    repeat_, 1, 1000000));
    add(known_.flag());
    add(toggle("-v,--verbose", "Show whole stacks, build logs and the driver's output", verbose_));
    add(json_flag(json_));
  }

  int run() override {
    // A bad file is refused before any driver runs.
    const std::vector<SeedFile> files = test_.read_all(find_kernels(paths_));
    std::vector<std::string> names;
    for (const SeedFile& file : files) names.push_back(file.name);
    VerdictTable table(names);
    const std::vector<KnownFinding> known = known_.read();
    int status = behaved;
    std::optional<fs::path> unanswered;
    targets_ = select_targets(test_.targets);
    for (const Target& target : targets_) {
      Classifier classifier(target);
      std::optional<std::vector<Marked>> marks;  // Loaded at the first finding.
      for (const SeedFile& file : files) {
        OutcomeLine line = check(classifier, file, &file != files.data());
        if (line.outcome.kind && !known.empty()) {
          if (!marks) marks = marks_for(known, classifier);
          const auto program = classifier.parser().parse(file.test, file.folder);
          line.standing = name_of(mark_of(*marks, line.outcome.signature, *program));
        }
        print_outcome(line, json_, verbose_);
        table.add(line);
        const bool misses_expect = line.outcome.mismatch && line.outcome.mismatch->assumed;
        if ((line.outcome.kind || misses_expect) && line.standing.empty()) status = found;
        if (line.outcome.killed_from_outside) unanswered = file.name;
      }
    }
    if (!json_ && files.size() > 1 && targets_.size() > 1) print_line(table.text(output_columns()));
    if (status == behaved && unanswered) {
      throw Error("{} has no result: its worker kept being killed from outside",
                  unanswered->string());
    }
    return status;
  }

 private:
  OutcomeLine check(Classifier& classifier, const SeedFile& file, bool follows_others) const {
    const TestCase& test = file.test;
    Conditions conditions{.limits = test_.limits.applied_to(),
                          .folder = file.folder,
                          .oracles = test_.oracles.chosen(all_oracles()),
                          .peers = targets_};
    OutcomeLine line{.file = file.name, .target = classifier.target().name};
    if (!repeat_) {
      line.outcome = classifier.classify_at_default_depth(test, conditions);
      if (follows_others && line.outcome.warm && (line.outcome.blame || line.outcome.kind))
        confirm(classifier, test, conditions, line.outcome);
      if (is_captured_launch(test) && line.outcome.compared == true && !line.outcome.kind) {
        const LaunchResult result = judge_captured_launch(test, file.name, line.outcome,
                                                          classifier.target(), classifier.parser());
        if (result.status == LaunchStatus::wrong_in_application) {
          line.outcome.hint = "but in the application, " + result.detail;
        }
      }
      return line;
    }
    for (; line.runs < *repeat_; ++line.runs) {
      classifier.retire();
      Outcome outcome = classifier.classify_at_default_depth(test, conditions);
      if (outcome.verdict != Verdict::success || outcome.kind) ++line.failed;
      if (line.runs == 0 || severity_of(outcome) > severity_of(line.outcome))
        line.outcome = outcome;
    }
    return line;
  }

  static std::pair<bool, Verdict> severity_of(const Outcome& outcome) {
    return {outcome.kind.has_value(), outcome.verdict};
  }

  // A file's verdict must not depend on the files before it.
  static void confirm(Classifier& classifier, const TestCase& test, const Conditions& conditions,
                      Outcome& outcome) {
    const Outcome warm = std::exchange(outcome, classifier.classify_fresh(test, conditions));
    if (outcome.verdict == warm.verdict && outcome.kind == warm.kind) return;
    outcome.hint = fmt::format(
        "after the files before it, in the same process, this gave {}; try --repeat, or triage",
        warm.kind > FindingKind::internal_error ? name_of(*warm.kind) : verdict_text(warm));
  }

  std::vector<fs::path> paths_;
  TestFlags test_;
  KnownFlag known_;
  std::vector<Target> targets_;
  std::optional<std::uint64_t> repeat_;
  bool verbose_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace clstress::cli
