// Names the pass or library that was running when a compiler failed.
#include <algorithm>
#include <array>
#include <regex>

#include "core/text.hpp"
#include "diagnosis/methods.hpp"
#include "diagnosis/pass_names.hpp"
#include "signatures/frames.hpp"

namespace clstress::diagnosis {
namespace {

struct Component {
  std::string_view prefix;
  const char* name;
};

constexpr std::array<Component, 11> components_by_function{{
    {"llvm::SelectionDAGISel::", instruction_selection},
    {"llvm::RegAllocBase::", register_allocation},
    {"llvm::AsmPrinter::", assembly_printer},
    {"clang::CodeGen::", "Clang CodeGen"},
    {"clang::Sema::", "Clang Sema"},
    {"clang::Preprocessor::", "Clang preprocessor"},
    {"clang::Parser::", "Clang parser"},
    {"spvtools::", "SPIRV-Tools"},
    {"spirv_to_nir", "spirv_to_nir"},
    {"aco::", "ACO"},
    {"lp_build_", "gallivm"},
}};

constexpr std::array<Component, 6> components_by_library{{
    {"libLLVMSPIRVLib", "SPIR-V translator"},
    {"libSPIRV-Tools", "SPIRV-Tools"},
    {"libigc", "IGC"},
    {"libopencl-clang", "opencl-clang"},
    {"libnvidia-nvvm", "NVVM"},
    {"libnvidia-ptxjitcompiler", "PTX compiler"},
}};

// The class of a pass, if the frame is one's entry point. A pass that is inlined into its
// PassModel is that template's second argument.
std::string pass_class_of(const Frame& frame, const std::string& name) {
  static const std::regex model(R"(PassModel<(?:[\w:]+), ((?:\(anonymous namespace\)|[\w:])+))");
  static const std::regex entry(R"((.+)::runOn(?:Function|MachineFunction|Module|Loop|SCC))");
  static const std::regex pocl_implementation(R"((pocl::\w+Impl)::.+)");
  constexpr std::size_t longest = 300;
  const std::string start = frame.function.substr(0, longest);
  std::smatch match;
  if (std::regex_search(start, match, model))
    return replace_all(match.str(1), "(anonymous namespace)::", "");
  if (name.size() > longest) return "";
  if (name.ends_with("::run") && contains(frame.function, "AnalysisManager"))
    return name.substr(0, name.rfind("::"));
  if (std::regex_match(name, match, entry) || std::regex_match(name, match, pocl_implementation))
    return match.str(1);
  return "";
}

// Frames outside a pass manager say only who started it, so the search ends there.
Culprit pass_in_stack(const Stack& frames) {
  for (const Frame& frame : frames) {
    const Function function = function_of(frame);
    if (function.offset) continue;
    const std::string& name = function.name;
    for (const auto& [prefix, component] : components_by_function) {
      if (name.starts_with(prefix)) return {component, fmt::format("It fails in {}.", name)};
    }
    if (name == "llvm::MachineFunctionPass::runOnFunction") break;
    if (const std::string pass = pass_class_of(frame, name); !pass.empty())
      return {canonical_pass_name(pass), fmt::format("It fails while {} runs.", pass)};
    if (runs_passes(function)) break;
  }
  return {};
}

// LLVM prints its own stack at a fatal error, where the process ends with no fault to unwind:
// "8  libLLVM.so.22.1  0x00007f31ea84ed10 llvm::SelectionDAGISel::Select(llvm::SDNode*) + 160"
Stack printed_stack(const std::string& output) {
  Stack frames;
  for (const std::string_view line : split(output, '\n')) {
    const std::size_t address = line.find(" 0x0");
    const std::size_t name = line.find(' ', address + 1);
    if (address == line.npos || name == line.npos || line.front() < '0' || line.front() > '9')
      continue;
    const std::string_view function = line.substr(name + 1);
    frames.push_back({.function = std::string(function.substr(0, function.rfind(" + ")))});
  }
  return frames;
}

// The innermost of the lines "4.<tab>Running pass 'NAME' on function '@k'".
Culprit pass_in_stack_dump(const std::string& output) {
  constexpr std::string_view words = ".\tRunning pass ";
  const std::size_t at = output.rfind(words);
  if (at == std::string::npos) return {};
  const std::size_t begin = at + words.size() + 1;
  const std::size_t end = output.find(output.substr(begin - 1, 1) + " on ", begin);
  if (end == std::string::npos || end > output.find('\n', begin)) return {};
  const std::string pass = output.substr(begin, end - begin);
  return {canonical_pass_name(pass), fmt::format("LLVM's stack dump names the pass '{}'.", pass)};
}

// The machine verifier begins with "# After NAME", the pass whose output it refuses.
Culprit pass_before_verifier(const std::string& output) {
  constexpr std::string_view words = "# After ";
  const std::size_t at = output.find(words);
  if (at == std::string::npos) return {};
  const std::size_t begin = at + words.size();
  const std::string pass = output.substr(begin, output.find('\n', begin) - begin);
  return {canonical_pass_name(pass),
          fmt::format("The machine verifier refuses the code after '{}'.", pass)};
}

// That of every sample, if they agree.
std::string pass_when_stopped(const Outcome& outcome) {
  std::string name = pass_in_stack(outcome.frames).name;
  const bool agree = std::ranges::all_of(
      outcome.samples, [&](const Stack& sample) { return pass_in_stack(sample).name == name; });
  return agree && is_runaway(outcome) && !outcome.in_kernel ? name : "";
}

}  // namespace

Culprit failing_pass(const Outcome& outcome) {
  if (outcome.in_kernel || outcome.verdict == Verdict::success) return {};
  // A verifier only reports what an earlier pass has broken.
  if (contains(outcome.output, "*** Bad machine code")) return pass_before_verifier(outcome.output);
  if (contains(outcome.output, "Broken function found") ||
      contains(outcome.output, "Broken module found")) {
    return {};
  }
  Culprit culprit =
      pass_in_stack(outcome.frames.empty() ? printed_stack(outcome.output) : outcome.frames);
  if (culprit.name.empty()) culprit = pass_in_stack_dump(outcome.output);
  if (culprit.name.empty() && contains(outcome.message, "Cannot select: "))
    culprit = {instruction_selection, "LLVM's instruction selector reports the error."};
  return culprit.name.empty() ? Culprit{} : culprit;
}

Culprit sampled_pass(Experiments& experiments) {
  constexpr double most_seconds = 9;
  const Outcome& outcome = experiments.finding().outcome;
  const auto pass_after = [&](double share) {
    Job job = experiments.job();
    job.limits.timeout = share * std::min(outcome.cpu_seconds, most_seconds);
    return pass_when_stopped(Watchdog(experiments.target()).run(job));
  };
  const std::string name = is_runaway(outcome) ? pass_when_stopped(outcome) : pass_after(0.8);
  if (name.empty() || pass_after(0.5) != name) return {};
  return {name, "The compiler was there in two runs that were stopped at different times."};
}

Culprit failing_library(const Outcome& outcome) {
  if (outcome.in_kernel) return {};
  for (const Frame& frame : outcome.frames) {
    // Every component calls LLVM.
    if (driver_functions({frame}).empty() || frame.module.starts_with("libLLVM-") ||
        frame.module.starts_with("libLLVM.")) {
      continue;
    }
    for (const auto& [prefix, component] : components_by_library) {
      if (frame.module.starts_with(prefix))
        return {component, fmt::format("It fails in {}.", frame.module)};
    }
    break;
  }
  return {};
}

}  // namespace clstress::diagnosis
