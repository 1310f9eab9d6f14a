// Bisects LLVM's optional passes, in the compilers that take its options.
#include "diagnosis/bisection.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/release.hpp"
#include "diagnosis/methods.hpp"
#include "diagnosis/pass_names.hpp"

namespace clstress::diagnosis {
namespace {

// "BISECT: running pass (11) instcombine on k"
constexpr std::string_view running_pass = "BISECT: running pass (";

std::optional<Target> with_pass_limit(Target target, unsigned limit) {
  const std::string option = fmt::format("-opt-bisect-limit={}", limit);
  if (is_clang(target)) {
    target.command.insert(target.command.end(), {"-mllvm", option});
    return target;
  }
  if (release_of(target).product != "Intel CPU runtime") return std::nullopt;
  return with_variable(target, "CL_CONFIG_LLVM_OPTIONS", option, " ");
}

std::string pass_numbered(const std::string& output, unsigned number) {
  const std::string words = fmt::format("{}{}) ", running_pass, number);
  const std::size_t at = output.find(words);
  if (at == std::string::npos) return "";
  const std::size_t begin = at + words.size();
  const std::string line = output.substr(begin, output.find('\n', begin) - begin);
  return line.substr(0, line.rfind(" on "));
}

}  // namespace

unsigned last_pass_number(const std::string& output) {
  const std::size_t at = output.rfind(running_pass);
  if (at == std::string::npos) return 0;
  return std::strtoul(&output[at + running_pass.size()], nullptr, 10);
}

Culprit bisected_pass(Experiments& experiments) {
  if (!experiments.are_conclusive() || !with_pass_limit(experiments.target(), 0)) return {};
  const auto run = [&](unsigned limit) {
    return Watchdog(*with_pass_limit(experiments.target(), limit)).run(experiments.job());
  };
  if (experiments.result_of(run(0)) != Result::works) return {};
  const Outcome whole = run(all_passes);
  if (experiments.result_of(whole) != Result::fails) return {};
  unsigned good = 0;
  unsigned bad = last_pass_number(whole.output);
  std::string output = whole.output;
  while (good + 1 < bad) {
    const unsigned middle = (good + bad) / 2;
    const Outcome outcome = run(middle);
    const Result result = experiments.result_of(outcome);
    if (result == Result::other) return {};
    (result == Result::works ? good : bad) = middle;
    // Only the start and the end of an output are kept.
    if (result == Result::fails) output += outcome.output;
  }
  const std::string pass = pass_numbered(output, bad);
  const std::string name = canonical_pass_name(pass);
  if (name.empty()) return {};
  const std::string evidence = fmt::format(
      "It works with {}-opt-bisect-limit={}, and fails with {}, which adds {}.",
      is_clang(experiments.target()) ? "-mllvm " : "CL_CONFIG_LLVM_OPTIONS=", good, bad, pass);
  // These only bring the code into the form in which later passes see it.
  constexpr std::array preparing{"sroa",        "mem2reg",       "inline",
                                 "simplifycfg", "loop-simplify", "lcssa"};
  if (std::ranges::count(preparing, name) == 0) return {name, evidence};
  return {"exposed by " + name,
          evidence + " The fault is likely in a later pass that cannot be skipped."};
}

}  // namespace clstress::diagnosis
