#include "reducer/reduce.hpp"

#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/outcomes.hpp"
#include "cli/reduction_progress.hpp"
#include "cli/terminal.hpp"
#include "cli/test_flags.hpp"
#include "core/case_file.hpp"
#include "core/interrupt.hpp"
#include "core/json.hpp"
#include "core/log.hpp"
#include "core/overwrite.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "core/usable_memory.hpp"
#include "core/words.hpp"
#include "reducer/tester_pool.hpp"
#include "signatures/signature.hpp"
#include "store/campaign.hpp"
#include "store/finding_folder.hpp"
#include "store/known_file.hpp"

namespace clstress::cli {
namespace {

class ReduceCommand : public Command {
 public:
  ReduceCommand()
      : Command("reduce", "Shrink a failing kernel while it keeps failing in the same way",
                "clstress reduce big.cl -o small.cl -t pocl --timeout 20") {
    add(required(path_flag("FILE", "FILE", "The kernel, or - for standard input", file_)));
    add(required(path_flag("-o,--output", "OUT.cl", "Where the best result so far is kept", out_)));
    add(test_.flags());
    add(duration_flag("--time", "Stop after this long, with the best result so far", time_));
    add(jobs_flag("Tests to run at once (default: 1); the result is the same", jobs_));
    add(number_flag("--repeat", "For a flaky failure: measure its rate over N runs first", repeat_,
                    1, 1000000));
    add(toggle("--keep-names", "Do not replace names with neutral ones", settings_.keep_names));
    add({"--test", "'CMD ... {}'",
         "Your own test in place of a target: exit status 0 means that the kernel {} still fails",
         Flag::Kind::single, [this](const std::string& text) {
           settings_.test_command = split_words(text);
           if (settings_.test_command.empty()) throw Error("name a program");
         }});
    add(toggle("-v,--verbose", "Show the outcome of every test", verbose_));
    add(json_flag(json_));
  }

  int run() override {
    const Stopwatch watch;
    if (verbose_) log::show_from(log::Level::debug);
    TestCase test = test_.read(file_);
    check_output(test);
    settings_.conditions = {.limits = test_.limits.applied_to(),
                            .folder = fs::absolute(file_).parent_path(),
                            .deadline = steady_now() + time_.value_or(never),
                            .oracles = test_.oracles.chosen(all_oracles()),
                            .peers = choose_targets()};
    fit_into_memory();
    const Outcome failure = find_failure(test);
    // Naming the depth `launch` would make `check` run bodies that were not run here.
    if (settings_.test_command.empty() &&
        (settings_.conditions.depth != Depth::launch || settings_.conditions.run_unproved_bodies)) {
      test.depth = settings_.conditions.depth;
    }
    std::erase_if(settings_.conditions.oracles,
                  [&](Oracle oracle) { return !oracles_for(*failure.kind).contains(oracle); });
    log::info("reducing while {} gives: {}",
              settings_.test_command.empty() ? printable(settings_.target.name) : "the test",
              printable(signature_text(failure.signature)));
    write_case(out_, test);

    ReductionProgress progress(test, !verbose_);
    settings_.on_better = [this](const Reduction& best) { write_case(out_, best.test); };
    settings_.on_progress = std::ref(progress);
    settings_.on_other_failure = [&](const TestCase& other, const Outcome& outcome) {
      progress.clear();
      keep_other(other, outcome);
    };
    Reduction result = reduce(test, failure, settings_);
    progress.clear();
    result.tests += settings_.runs;
    if (result.test.captured) {
      log::warning(
          "{} may hold values from your application, in its source or its side file; check them "
          "before you share it",
          out_.string());
    }
    print_result(test, result, watch.seconds());
    return behaved;
  }

 private:
  void check_output(const TestCase& test) {
    if (fs::is_directory(out_) || !out_.has_filename() || out_ == "-") {
      throw Error("{} cannot be the output; give -o the name of a file", out_.string());
    }
    fs::path folder = fs::absolute(out_).parent_path();
    while (!fs::exists(folder)) folder = folder.parent_path();
    if (!fs::is_directory(folder) || access(folder.c_str(), W_OK) != 0) {
      throw Error("cannot write {}: {} is not a writable folder", out_.string(), folder.string());
    }
    // A finding's kernels are the user's to edit; the rest of a campaign is not.
    const fs::path resolved = resolved_path(out_);
    if ((resolved.extension() != ".cl" && resolved.extension() != ".spvasm") ||
        !is_finding_folder(resolved.parent_path())) {
      refuse_to_overwrite_campaign(out_);
    }
    inputs_ = files_of_case(file_, test);
    inputs_.emplace_back(default_known_file);
    const TargetRequest& request = test_.targets;
    if (!request.file.empty()) inputs_.emplace_back(request.file);
    for (const auto& words : {settings_.test_command, request.wrapper, request.names,
                              split_words(join(request.commands, " "))}) {
      std::error_code too_long;
      std::ranges::copy_if(words, std::back_inserter(inputs_), [&](const std::string& word) {
        return fs::is_regular_file(word, too_long);
      });
    }
    refuse_to_overwrite(out_, inputs_);
    refuse_to_overwrite(side_file_of(out_), inputs_);
  }

  // The result does not depend on the number of jobs, so that is lowered first.
  void fit_into_memory() {
    const std::uint64_t usable = usable_memory();
    std::uint64_t& each = settings_.conditions.limits.memory;
    if (each > usable) {
      log::warning("--memory is lowered to {}, which is all that is available", size_text(usable));
      each = usable;
    }
    settings_.jobs = static_cast<unsigned>(std::min(jobs_.value_or(1), usable / each));
    if (settings_.jobs < jobs_.value_or(1)) {
      log::warning("-j is lowered to {}, as {} is available and --memory is {}", settings_.jobs,
                   size_text(usable), size_text(each));
    }
  }

  // With --test, a target only says which dialect is valid.
  std::vector<Target> choose_targets() const {
    const TargetRequest& request = test_.targets;
    if (!settings_.test_command.empty() && !request.names_any()) {
      return {{.dialect = full_dialect()}};
    }
    return select_targets(request);
  }

  // Chooses the first target on which the case fails. The others stay as its peers.
  Outcome find_failure(const TestCase& test) {
    std::vector<std::string> reasons;
    const std::vector<Target> targets = settings_.conditions.peers;
    for (const Target& target : targets) {
      settings_.target = target;
      Outcome outcome = run_input(test);
      if (outcome.kind) return outcome;
      reasons.push_back(advice(outcome));
      if (!settings_.test_command.empty()) break;
    }
    throw Error("{} does not fail: {}", file_.string(), printable(join(reasons, ". ")));
  }

  Outcome run_input(const TestCase& test) {
    reduction::Tester tester(settings_);
    Classifier classifier(settings_.target);
    const auto run_once = [&] {
      if (settings_.test_command.empty()) {
        classifier.retire();
        return classifier.classify_at_default_depth(test, settings_.conditions);
      }
      return tester.run(test, settings_.conditions, Restarts::fresh);
    };
    Conditions failing = settings_.conditions;
    Outcome found;
    try {
      for (settings_.runs = 0; settings_.runs < repeat_.value_or(1); ++settings_.runs) {
        const Outcome outcome = run_once();
        if (!found.kind) std::tie(found, failing) = std::tie(outcome, settings_.conditions);
        if (outcome.kind && same_failure(outcome, found)) ++settings_.failed;
      }
    } catch (const Interrupted&) {
      throw_if_interrupted();
      if (!found.kind) throw Error("--time ran out before {} failed; allow more", file_.string());
    }
    settings_.conditions = failing;
    if (repeat_ && found.kind)
      log::info("it fails in {} of {} runs", settings_.failed, settings_.runs);
    return found;
  }

  std::string advice(const Outcome& outcome) const {
    if (!settings_.test_command.empty()) {
      return outcome.exit_code
                 ? fmt::format(
                       "the test exits with {}, and must exit with 0 for a kernel that fails",
                       *outcome.exit_code)
                 : "the test was killed, or ran past --timeout; it must exit with 0";
    }
    const std::string& target = settings_.target.name;
    const std::string message(trim(outcome.message.substr(0, outcome.message.find('\n'))));
    if (outcome.reason == Reason::diagnostic) {
      return fmt::format("{} gives an ordinary compile error ({}); {}", target, message,
                         outcome.hint.empty()
                             ? "check --options, -I and -D, or use --test to hold on to that error"
                             : outcome.hint);
    }
    if (outcome.verdict != Verdict::success) {
      return fmt::format(
          "{} gives {}, but nothing shows that the driver is at fault; see 'clstress "
          "check -v', or use --test to hold on to it",
          target, verdict_text(outcome));
    }
    if (outcome.compared == false) {
      return fmt::format("{} runs it, but its results were not compared: {}", target,
                         outcome.not_compared);
    }
    if (outcome.mismatch) return outcome.hint;
    const Depth depth = settings_.conditions.depth;
    return fmt::format(
        "{} takes it to depth {} with no fault; try {}another target (-t), or "
        "--repeat 20 if it fails only now and then",
        target, name_of(depth),
        depth == Depth::launch && settings_.conditions.run_unproved_bodies ? ""
                                                                           : "--depth launch, ");
  }

  void keep_other(const TestCase& test, const Outcome& outcome) {
    const fs::path path =
        fs::path(out_).replace_extension(".others") /
        source_file_name(hex_hash_of(signature_text(outcome.signature)), test.source);
    const auto is_output = [&](const fs::path& input) { return is_same_file(input, path); };
    if (std::ranges::any_of(inputs_, is_output)) return;
    write_case(path, test);
    others_.push_back({{"file", path.string()}, {"signature", signature_text(outcome.signature)}});
    log::info("another failure, kept as {}: {}", path.string(),
              printable(signature_text(outcome.signature)));
  }

  void print_result(const TestCase& before, const Reduction& result, double seconds) const {
    if (json_) {
      print_line(json_text({{"signature", signature_text(result.outcome.signature)},
                            {"bytes_before", before.source.size()},
                            {"bytes_after", result.test.source.size()},
                            {"tests", result.tests},
                            {"seconds", seconds},
                            {"complete", result.complete},
                            {"others", others_}}));
      return;
    }
    print_line(printable(fmt::format("{}: {}, from {}, after {} tests in {}", out_.string(),
                                     source_size_text(result.test), source_size_text(before),
                                     result.tests, duration_text(seconds))));
    if (!result.complete) print_line("It is not finished: reduce the output to go on.");
  }

  fs::path file_;
  fs::path out_;
  std::vector<fs::path> inputs_;  // Files that must not be overwritten.
  TestFlags test_;
  std::optional<double> time_;
  std::optional<std::uint64_t> jobs_;
  std::optional<std::uint64_t> repeat_;
  bool verbose_ = false;
  bool json_ = false;
  ReduceSettings settings_;
  Json others_ = Json::array();
};

}  // namespace

std::unique_ptr<Command> reduce_command() { return std::make_unique<ReduceCommand>(); }

}  // namespace clstress::cli
