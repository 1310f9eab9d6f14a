#include "reports/wording.hpp"

#include <filesystem>

#include "core/text.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "reports/privacy.hpp"
#include "reports/silent_failures.hpp"

namespace clstress {
namespace {

std::string_view place_text(const Finding& finding) {
  if (!finding.target.command.empty()) return "while compiling the kernel";
  switch (finding.outcome.stage) {
    case Stage::context: return "while making the context";
    case Stage::compile: return "in clCompileProgram";
    case Stage::link: return "in clLinkProgram";
    case Stage::build: return "in clBuildProgram";
    case Stage::rebuild: return "while building the program again from its own binary";
    case Stage::binary: return "in clGetProgramInfo, when asked for the program's binary";
    case Stage::kernel: return "in clCreateKernelsInProgram";
    case Stage::args: return "while the kernel's arguments are set";
    case Stage::launch: return "when the kernel is launched";
    case Stage::release: return "while the OpenCL objects are released";
  }
  return "";
}

// A shell's line in which $HOME, alone, is expanded.
std::string command_line(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    const std::string plain = replace_all(word, home_variable, "");
    if (shell_line({plain}) == plain) {
      quoted.push_back(replace_all(word, home_variable, "\"$HOME\""));
    } else {
      quoted.push_back(replace_all(shell_line({word}), home_variable, "'\"$HOME\"'"));
    }
  }
  return join(quoted, " ");
}

std::string compiler_command(const Finding& finding) {
  std::vector<std::string> words;
  if (!finding.target.environment.empty()) words.emplace_back("env");
  for (const auto& [name, value] : finding.target.environment) words.push_back(name + "=" + value);
  std::ranges::copy(compiler_words(finding, "repro.cl"), std::back_inserter(words));
  return command_line(words);
}

// As the watchdog makes the module.
std::vector<std::string> spirv_commands(const Finding& finding) {
  const Dialect& dialect = finding.target.dialect;
  std::vector<std::string> clang = split_words(fmt::format(
      "clang -c -emit-llvm --target={} -Xclang -disable-llvm-passes repro.cl -o repro.bc",
      dialect.address_bits == 32 ? "spir" : "spir64"));
  if (!dialect.extensions.empty()) {
    clang.insert(clang.end(), {"-Xclang", "-cl-ext=-all,+" + join(dialect.extensions, ",+")});
  }
  std::ranges::copy(split_words(finding.repro.options), std::back_inserter(clang));
  const bool modern = dialect.has_version(200) || dialect.has_version(300);
  return {"# Use both tools of one version. Clang 15 also needs -Xclang -no-opaque-pointers.",
          command_line(clang),
          fmt::format("llvm-spirv --spirv-max-version={} repro.bc -o repro.spv",
                      modern ? "1.2" : "1.0")};
}

}  // namespace

std::string headline(const Finding& finding) {
  if (finding.title.starts_with(finding.target.name)) return finding.title;
  return finding.target.name + ": " + finding.title;
}

std::string expected_text(const Finding& finding) {
  if (finding.outcome.mismatch) return right_result_text(*finding.outcome.mismatch);
  if (finding.kind == FindingKind::slow_compile)
    return "The cost of a build should be in proportion to the kernel's size.";
  if (finding.valid && finding.kind == FindingKind::launch_failure) {
    return "The kernel is valid OpenCL C and the launch is within the device's stated limits, so "
           "it should run, or be refused for want of resources.";
  }
  if (finding.valid) {
    const bool runs = finding.outcome.stage > Stage::binary;
    return fmt::format("The kernel is valid OpenCL C, so it should build{}.",
                       runs ? " and run" : "");
  }
  if (finding.diagnostic.empty()) {
    return "The kernel may go beyond OpenCL C. It should build, or be refused with a diagnostic.";
  }
  return "The kernel is not valid OpenCL C, so it should be refused with a diagnostic like this:";
}

std::string actual_text(const Finding& finding) {
  const Outcome& outcome = finding.outcome;
  const std::string_view who = finding.target.command.empty() ? "The driver" : "The compiler";
  const std::string_view place = place_text(finding);
  const std::string timeout = duration_text(finding.limits.timeout);
  switch (outcome.reason) {
    case Reason::signal:
      return fmt::format("{} {} {} {}.", who,
                         outcome.stack_overflow ? "overflows its stack and dies of" : "dies of",
                         outcome.signal, place);
    case Reason::exit:
      return fmt::format("{} ends the process with status {} {}.", who,
                         outcome.exit_code.value_or(0), place);
    case Reason::memory:
      return fmt::format("{} takes more than {} of memory {}, and was stopped there.", who,
                         size_text(finding.limits.memory), place);
    case Reason::busy:
      return fmt::format("{} hangs {}: it was still busy after {} of CPU time.", who, place,
                         timeout);
    case Reason::blocked:
      return fmt::format("{} hangs {}: it made no progress for {}.", who, place, timeout);
    case Reason::internal: return fmt::format("{} reports a failure of its own {}.", who, place);
    case Reason::api: return fmt::format("{} returns an error {}.", who, place);
    case Reason::diagnostic: return fmt::format("{} refuses the kernel.", who);
    case Reason::none: break;
  }
  if (outcome.mismatch) return wrong_result_text(*outcome.mismatch);
  if (finding.kind == FindingKind::accepts_invalid)
    return fmt::format("{} builds it with no diagnostic.", who);
  if (finding.kind == FindingKind::slow_compile) {
    return fmt::format("{} needs {} of CPU time and {} of memory.", who,
                       duration_text(outcome.cpu_seconds), size_text(outcome.peak_memory));
  }
  return fmt::format("{} reports no error.", who);
}

std::string rate_text(const Finding& finding) {
  std::vector<std::string> sentences;
  if (finding.repro.launch.load) sentences.push_back(load_text(finding.repro.launch));
  if (finding.runs > 0) {
    sentences.push_back(fmt::format("It failed in {} of {} {} in a fresh process.", finding.failed,
                                    finding.runs, finding.runs == 1 ? "run" : "runs"));
  }
  if (!finding.onset.empty()) sentences.push_back(finding.onset);
  if (finding.needs_warm_worker) {
    sentences.push_back(fmt::format(
        "It fails only after other builds in the same process, which repro.c makes first{}.",
        finding.depth == Depth::launch ? " but does not launch, so it may not show the failure"
                                       : ""));
  }
  return join(sentences, " ");
}

std::string novelty_text(const Finding& finding) {
  if (finding.novelty == Novelty::untested) return "";
  return finding.novelty == Novelty::fresh
             ? "It is a regression: the baseline build does not fail this way."
             : "It is not a regression: the baseline build fails too.";
}

std::string mark_text(const Finding& finding) {
  if (finding.mark == Mark::none) return "";
  return fmt::format("{}{}{}", name_of(finding.mark), finding.url.empty() ? "" : ": ", finding.url);
}

std::string comparison_text(const Comparison& other, FindingKind kind) {
  if (kind == FindingKind::accepts_invalid && other.verdict <= Verdict::error) {
    return other.verdict == Verdict::success ? "accepts it too" : "refuses it";
  }
  if (other.verdict == Verdict::success && !other.signature.empty()) {
    return kind == FindingKind::slow_compile ? "is slow too" : "is wrong too";
  }
  switch (other.verdict) {
    // A driver that compiles at launch has not shown by a build that it is free of the bug.
    case Verdict::success: return other.stage < Stage::launch ? "builds" : "builds and runs";
    case Verdict::error: return fmt::format("error at {}", name_of(other.stage));
    case Verdict::crash: return fmt::format("crashes at {}", name_of(other.stage));
    case Verdict::hang: return fmt::format("hangs at {}", name_of(other.stage));
  }
  return "";
}

std::string folder_of(const Finding& finding) { return "findings/" + finding.id; }

std::vector<std::pair<std::string, std::string>> environment_rows(const Finding& finding) {
  const Target& target = finding.target;
  const bool offline = !target.command.empty();
  std::vector<std::pair<std::string, std::string>> rows{
      {offline ? "Compiler" : "Platform", target.platform},
      {"Platform version", target.platform_version},
      {"Device", target.device},
      {offline ? "Version" : "Device version", target.version},
      {"Driver version", target.driver_version},
      {"Driver library", target.library},
      {"Build id", target.build_id}};
  for (const auto& [name, value] : target.environment)
    rows.emplace_back("Variable", name + "=" + value);
  rows.emplace_back("OS", finding.machine.os);
  rows.emplace_back("OS kernel", finding.machine.kernel);
  rows.emplace_back("CPU", finding.machine.cpu);
  for (const std::string& gpu : finding.machine.gpus) rows.emplace_back("GPU", gpu);
  std::erase_if(rows, [](const auto& row) { return row.second.empty(); });
  return rows;
}

std::vector<std::string> compiler_words(const Finding& finding, const std::string& path) {
  std::vector<std::string> words = finding.target.wrapper;
  for (const std::string& word : finding.target.command)
    words.push_back(replace_all(word, "{}", path));
  const std::string& options = finding.repro.options;
  if (!std::filesystem::path(finding.target.command.at(0))
           .filename()
           .string()
           .starts_with("ocloc")) {
    std::ranges::copy(split_words(options), std::back_inserter(words));
  } else if (!options.empty()) {
    words.insert(words.end(), {"-options", options});
  }
  return words;
}

std::vector<std::string> reproduction_commands(const Finding& finding) {
  if (!finding.target.command.empty()) return {compiler_command(finding)};
  std::vector<std::string> lines;
  if (finding.repro.route == Route::spirv) lines = spirv_commands(finding);
  std::vector<std::string> run = finding.target.wrapper;
  run.emplace_back("./repro");
  lines.emplace_back("cc repro.c -o repro -lOpenCL");
  lines.push_back(command_line(run));
  return lines;
}

}  // namespace clstress
