#include "signatures/title.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "signatures/frames.hpp"
#include "signatures/message.hpp"

namespace clstress {
namespace {

constexpr std::size_t longest_title = 140;

std::string activity_text(Stage stage) {
  switch (stage) {
    case Stage::context: return "making a context";
    case Stage::binary: return "generating the binary";
    case Stage::kernel: return "creating the kernel";
    case Stage::args: return "setting arguments";
    case Stage::launch: return "launching";
    case Stage::release: return "releasing";
    default: return "building";
  }
}

std::string located(const std::string& what, const std::optional<Function>& function) {
  return function ? what + " in " + function_text(*function) : what;
}

// The innermost function with a name, or else with an offset. The search stops at a pass manager,
// whose name says nothing about the bug.
std::optional<Function> function_for_title(const Stack& frames) {
  constexpr std::size_t near = 4;
  const std::vector<Function> functions = driver_functions(frames);
  for (std::size_t i = 0; i < std::min(near, functions.size()); ++i) {
    const Function& function = functions[i];
    if (runs_passes(function) || function.name.ends_with("FunctionPass::runOnFunction")) break;
    if (!function.offset) return function;
  }
  return functions.empty() ? std::nullopt : std::optional(functions.front());
}

std::string crash_or_error_text(const Outcome& outcome) {
  if (outcome.reason == Reason::api) return outcome.message;
  if (!outcome.message.empty() && outcome.signal != "SIGSEGV") {
    std::string message =
        replace_all(normalised_message(outcome.message, ""), "fatal error: error in backend: ", "");
    if (message.size() > longest_title) message.erase(longest_title).append(3, '.');
    return message;
  }
  // What a driver printed before it aborted or exited says more than an offset.
  const std::optional<Function> function = function_for_title(outcome.frames);
  const std::string printed = outcome.output.substr(0, outcome.output.find('\n'));
  if (function && function->offset && outcome.signature.ending != "SIGSEGV" && !printed.empty() &&
      !contains(printed, "warning")) {
    return normalised_message(printed, "").substr(0, longest_title);
  }
  return located(outcome.signature.ending, function);
}

std::string oracle_title(Signature signature) {
  constexpr std::size_t most_constructs = 5;
  if (signature.constructs.size() > most_constructs) signature.constructs.clear();
  const std::vector<std::string> constructs = std::exchange(signature.constructs, {});
  std::string title = failure_text(signature).substr(0, longest_title);
  title.front() = static_cast<char>(std::toupper(title.front()));
  return constructs.empty() ? title : title + ", for a kernel that uses " + join(constructs, ", ");
}

}  // namespace

std::string title_of(const Outcome& outcome) {
  const Signature& signature = outcome.signature;
  std::string what;
  switch (signature.failure) {
    case Failure::none: return "";
    case Failure::error:
    case Failure::crash: what = crash_or_error_text(outcome); break;
    case Failure::stack_overflow: what = "Stack overflow"; break;
    case Failure::runaway:
    case Failure::blocked:
      what = outcome.reason == Reason::memory ? "Memory grows without bound" : "Hang";
      break;
    // The names that the signature leaves out, such as that of a missing built-in, matter here.
    case Failure::rejects_valid:
      return "Valid code is refused: " + without_paths(outcome.message).substr(0, longest_title);
    default: return oracle_title(signature);
  }
  if (signature.failure > Failure::crash && !signature.frames.empty()) {
    what = located(what, signature.frames.front());
  }
  if (what.ends_with(':') || (what.ends_with('.') && !what.ends_with("..."))) what.pop_back();
  return fmt::format("{} while {}", what, activity_text(outcome.stage));
}

}  // namespace clstress
