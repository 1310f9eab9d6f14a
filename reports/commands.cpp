#include "reports/commands.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "core/spirv.hpp"
#include "core/spirv_route.hpp"
#include "core/target_settings.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "reports/escape.hpp"
#include "reports/privacy.hpp"
#include "reports/scrub.hpp"

namespace clstress {
namespace {

std::string compiler_command(const Finding& finding) {
  std::vector<std::string> words;
  for (const auto& [name, value] : finding.target.environment) {
    if (value != withheld_value) words.push_back(name + "=" + value);
  }
  if (!words.empty()) words.insert(words.begin(), "env");
  std::ranges::copy(compiler_words(finding, "repro.cl"), std::back_inserter(words));
  return command_line(words);
}

// The same steps by which the watchdog makes the SPIR-V module.
std::vector<std::string> spirv_commands(const Finding& finding) {
  const TestCase& test = finding.repro;
  std::vector<std::vector<std::string>> commands =
      producer_commands(producer_of(test), finding.target.dialect, "repro");
  std::ranges::copy(split_words(build_options(finding.target, test)),
                    std::back_inserter(commands.front()));
  if (!test.spirv_passes.empty()) {
    std::vector<std::string>& optimiser =
        commands.emplace_back(split_words("spirv-opt repro.spv -o repro.spv"));
    for (const std::string& pass : test.spirv_passes) optimiser.push_back("--" + pass);
  }
  std::vector<std::string> lines;
  std::ranges::transform(commands, std::back_inserter(lines), command_line);
  return lines;
}

}  // namespace

std::string command_line(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    std::string plain = word;
    for (const Placeholder& each : placeholders) plain = replace_all(plain, each.name, "x");
    const bool needs_quotes = shell_line({plain}) != plain;
    std::string text = needs_quotes ? shell_line({word}) : word;
    for (const auto& [name, in_shell] : placeholders) {
      text = replace_all(text, name, fmt::format("{0}{1}{0}", needs_quotes ? "'" : "", in_shell));
    }
    quoted.push_back(text);
  }
  return join(quoted, " ");
}

std::string build_options(const Target& target, const TestCase& test) {
  return with_options_of(target, {.options = test.options}).options;
}

std::vector<std::string> compiler_words(const Finding& finding, const std::string& path) {
  std::vector<std::string> words = finding.target.wrapper;
  for (const std::string& word : finding.target.command)
    words.push_back(replace_all(word, "{}", path));
  const std::string options = build_options(finding.target, finding.repro);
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
  std::vector<std::string> lines;
  for (const auto& [name, value] : finding.target.environment) {
    if (value != withheld_value) continue;
    lines.push_back(fmt::format("# {} was set too. Its value is withheld, as it may be private.",
                                printable_line(name)));
  }
  if (!finding.target.command.empty()) {
    lines.push_back(compiler_command(finding));
    if (finding.outcome.message.starts_with(invalid_output_prefix)) {
      std::vector<std::string> check = finding.target.wrapper;
      std::ranges::copy(spirv_val_command(finding.target), std::back_inserter(check));
      lines.push_back(command_line(check));
    }
    return lines;
  }
  if (finding.repro.route == Route::spirv && !is_spirv(finding.repro.source)) {
    std::ranges::copy(spirv_commands(finding), std::back_inserter(lines));
  }
  std::vector<std::string> run = finding.target.wrapper;
  run.emplace_back("./repro");
  lines.emplace_back("cc repro.c -o repro -lOpenCL");
  lines.push_back(command_line(run));
  return lines;
}

}  // namespace clstress
