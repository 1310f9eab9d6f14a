// Splits a failure of Clang into front end, optimizer and back end, and finds the `opt` or `llc`
// line that shows it on IR. A line is kept only if it has been run and has failed in the same way.
#include <algorithm>

#include "core/ir_files.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "diagnosis/bisection.hpp"
#include "diagnosis/kept_ir.hpp"
#include "diagnosis/methods.hpp"
#include "watchdog/invocation.hpp"

namespace clstress::diagnosis {
namespace {

using Words = std::vector<std::string>;

class LlvmTools {
 public:
  explicit LlvmTools(Experiments& experiments) : experiments_(experiments) {
    const Target& target = experiments.target();
    flags_ = target.command;
    std::ranges::copy(split_words(target.options + " " + experiments.finding().repro.options),
                      std::back_inserter(flags_));
  }

  // Runs the target with more flags, for its IR; nothing if that fails.
  std::optional<std::string> emit_ir(const Words& flags) {
    Target clang = experiments_.target();
    clang.command.insert(clang.command.end(), {"-S", "-emit-llvm", "-o", output_file()});
    clang.command.insert(clang.command.end(), flags.begin(), flags.end());
    if (Watchdog(clang).run(experiments_.job()).verdict != Verdict::success) return std::nullopt;
    return read_llvm_ir(output_file());
  }

  // Runs a tool of the target's LLVM under the target's wrapper, with the IR as its last argument.
  Outcome run(Words words, const std::string& ir) {
    Target tool = experiments_.target();
    words.front() = tool_folder() / words.front();
    words.emplace_back("{}");
    tool.command = std::move(words);
    tool.options.clear();
    Job job = experiments_.job();
    job.test = {.source = ir};
    return Watchdog(tool).run(job);
  }

  bool fails_alike(const Outcome& outcome) const {
    const Outcome& original = experiments_.finding().outcome;
    if (is_runaway(original) || is_runaway(outcome))
      return is_runaway(original) && is_runaway(outcome);
    // Clang turns a fatal error into a diagnostic, where the tools abort.
    const bool is_crash = outcome.verdict == Verdict::crash || outcome.reason == Reason::internal;
    return (is_crash || original.reason == outcome.reason) &&
           failing_pass(outcome).name == failing_pass(original).name;
  }

  // The value of the last flag with this prefix.
  std::string flag(std::string_view prefix) const {
    const auto found = std::find_if(flags_.rbegin(), flags_.rend(), [&](const std::string& word) {
      return word.starts_with(prefix);
    });
    return found == flags_.rend() ? "" : found->substr(prefix.size());
  }
  bool has_flag(const std::string& word) const { return std::ranges::count(flags_, word) != 0; }

  // The words after each -mllvm, which choose the instruction selector and the verifier.
  Words llvm_options() const {
    Words options;
    for (std::size_t i = 1; i < flags_.size(); ++i) {
      if (flags_[i - 1] == "-mllvm") options.push_back(flags_[i]);
    }
    return options;
  }

  // Clang optimises OpenCL C unless it is told not to, and an -O overrides -cl-opt-disable.
  std::string level() const {
    const std::string given = flag("-O");
    if (given == "0" || given == "1" || given == "3") return "O" + given;
    return given.empty() && has_flag("-cl-opt-disable") ? "O0" : "O2";
  }

  std::string output_file() const { return folder_.path() / "output.ll"; }

 private:
  // The resource folder is PREFIX/lib/clang/N. Tools on PATH may be of another version.
  const fs::path& tool_folder() {
    if (!tool_folder_.empty()) return tool_folder_;
    Target clang = experiments_.target();
    clang.command = {clang.command.front(), "-print-resource-dir"};
    clang.options.clear();
    const Completion answer = run_process(offline_invocation(clang, folder_.path(), "", ""), 30);
    if (answer.exit_code != 0) throw Error("{} does not say where it is installed", clang.name);
    return tool_folder_ = (fs::path(trim(answer.output)) / "../../../bin").lexically_normal();
  }

  Experiments& experiments_;
  Words flags_;
  ScratchFolder folder_;
  fs::path tool_folder_;
};

void keep_llvm_ir(Culprit& culprit, const std::string& ir) {
  culprit.ir = ir;
  culprit.ir_file = ir.empty() ? "" : llvm_ir_file;
}

bool keep_if_it_fails(LlvmTools& tools, Words words, const std::string& ir, Culprit& culprit) {
  if (ir.empty() || !tools.fails_alike(tools.run(words, ir))) return false;
  keep_llvm_ir(culprit, ir);
  words.emplace_back(llvm_ir_file);
  culprit.command = shell_line(words);
  return true;
}

// The failing pass alone, on the IR that the passes before it leave; or else the whole pipeline.
void find_opt_line(LlvmTools& tools, const std::string& ir, Culprit& culprit) {
  const std::string pipeline = fmt::format("-passes=default<{}>", tools.level());
  if (!keep_if_it_fails(tools, {"opt", pipeline, "-disable-output"}, ir, culprit)) return;
  const auto run_up_to = [&](unsigned limit) {
    return tools.run({"opt", pipeline, fmt::format("-opt-bisect-limit={}", limit), "-S", "-o",
                      tools.output_file()},
                     ir);
  };
  const unsigned failing = last_pass_number(run_up_to(all_passes).output);
  // No limit stops a required pass, such as always-inline, so that gets the front end's IR.
  const bool has_stopped = failing != 0 && run_up_to(failing - 1).verdict == Verdict::success;
  keep_if_it_fails(tools, {"opt", "-passes=" + culprit.name, "-disable-output"},
                   has_stopped ? read_llvm_ir(tools.output_file()) : ir, culprit);
}

void find_llc_line(LlvmTools& tools, const std::string& ir, Culprit& culprit) {
  Words words{"llc"};
  if (const std::string triple = tools.flag("--target="); !triple.empty())
    words.push_back("-mtriple=" + triple);
  if (const std::string chip = tools.flag("-mcpu="); !chip.empty())
    words.push_back("-mcpu=" + chip);
  words.push_back("-" + tools.level());
  std::ranges::copy(tools.llvm_options(), std::back_inserter(words));
  if (!tools.has_flag("-S")) words.emplace_back("-filetype=obj");
  words.insert(words.end(), {"-o", "/dev/null"});
  keep_if_it_fails(tools, words, ir, culprit);
}

void name_stage(Culprit& culprit, const char* name, const char* evidence) {
  if (!culprit.name.empty()) return;
  culprit.name = name;
  culprit.evidence = evidence;
}

}  // namespace

void add_llvm_reproducer(Experiments& experiments, Culprit& culprit) {
  if (!experiments.are_conclusive() || culprit.name.starts_with("Clang ")) return;
  if (experiments.result_of(Watchdog(experiments.target()).run(experiments.job())) != Result::fails)
    return;
  LlvmTools tools(experiments);
  if (const std::optional<std::string> optimised = tools.emit_ir({})) {
    name_stage(culprit, "back end", "With -emit-llvm, which stops before the back end, it works.");
    keep_llvm_ir(culprit, *optimised);
    find_llc_line(tools, *optimised, culprit);
  } else if (const auto plain = tools.emit_ir({"-Xclang", "-disable-llvm-passes"})) {
    name_stage(culprit, "optimizer",
               "It fails with -emit-llvm, unless LLVM's passes are disabled.");
    keep_llvm_ir(culprit, *plain);
    find_opt_line(tools, *plain, culprit);
  } else {
    name_stage(culprit, "Clang front end", "It fails with LLVM's passes and back end disabled.");
  }
}

}  // namespace clstress::diagnosis
