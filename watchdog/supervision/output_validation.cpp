#include "watchdog/supervision/output_validation.hpp"

#include <algorithm>
#include <fstream>
#include <mutex>

#include "core/files.hpp"
#include "core/log.hpp"
#include "core/target_settings.hpp"
#include "core/text.hpp"
#include "watchdog/invocation.hpp"
#include "watchdog/supervision/error_patterns.hpp"

namespace clstress {
namespace {

bool holds_spirv(const fs::path& file) {
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return false;
  std::string start(4, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), 4);
  return start == "\x03\x02\x23\x07";
}

// Nothing if spirv-val is not installed.
std::optional<Completion> run_spirv_val(Target tool, const fs::path& folder, double seconds) {
  tool.command = spirv_val_command(tool);
  const std::string& program = tool.command.front();
  if (tool.wrapper.empty() && !contains(program, "/") && !find_on_path(program))
    return std::nullopt;
  const Completion answer = run_process(offline_invocation(tool, folder, {}, ""), seconds);
  return answer.exit_code.value_or(0) < 126 ? std::optional(answer) : std::nullopt;
}

bool is_too_new_for_it(const std::string& complaint) {
  constexpr std::array phrases{"Invalid capability operand", "Invalid SPIR-V binary version",
                               "Invalid opcode"};
  return std::ranges::any_of(phrases, [&](const char* one) { return contains(complaint, one); });
}

}  // namespace

void validate_output(const Target& compiler, const fs::path& folder, const Limits& limits,
                     Outcome& outcome) {
  if (!holds_spirv(folder / output_file_of(compiler))) return;
  const std::optional<Completion> answer = run_spirv_val(compiler, folder, limits.timeout);
  if (!answer) {
    static std::once_flag warned;
    std::call_once(warned, [&] {
      log::warning("the output of {} is not validated; install spirv-val", compiler.name);
    });
    return;
  }
  // A validator that crashes or runs out of time says nothing about the compiler.
  std::string complaint = failure_reason(answer->output);
  if (answer->exit_code.value_or(0) == 0 || is_too_new_for_it(complaint)) return;
  constexpr std::string_view position = "error: line ";
  if (complaint.starts_with(position)) complaint.erase(0, complaint.find(' ', position.size()) + 1);
  outcome.verdict = Verdict::error;
  outcome.reason = Reason::internal;
  outcome.blame = Blame::driver;
  outcome.message = std::string(invalid_output_prefix) + complaint;
  outcome.output += answer->output;
  outcome.log = outcome.output;
}

}  // namespace clstress
