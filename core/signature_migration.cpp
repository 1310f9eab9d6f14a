// Reads the signatures of format 1, which are text.
#include <algorithm>
#include <charconv>

#include "core/signature.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

constexpr std::array<std::pair<std::string_view, Failure>, 5> oracle_wordings{{
    {"the driver fails under ", Failure::race},
    {"valid code is refused: ", Failure::rejects_valid},
    {"invalid code is accepted: ", Failure::accepts_invalid},
    {"wrong code, ", Failure::wrong_code},
    {"compile time explodes with each ", Failure::slow_compile},
}};

constexpr std::array<std::pair<std::string_view, Failure>, 3> located_wordings{{
    {"stack overflow", Failure::stack_overflow},
    {"runaway", Failure::runaway},
    {"blocked", Failure::blocked},
}};

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::vector<std::string> stored_list(std::string_view text, std::string_view separator) {
  const std::string lines = replace_all(text, separator, "\n");
  const std::vector<std::string_view> items = split(lines, '\n');
  return {items.begin(), items.end()};
}

std::vector<Function> stored_frames(std::string_view text) {
  std::vector<Function> frames;
  for (const std::string& place : stored_list(text, " < ")) {
    const std::size_t plus = place.rfind("+0x");
    Function& frame = frames.emplace_back(Function{.name = place.substr(0, plus)});
    if (plus == std::string::npos) continue;
    std::from_chars(&place[plus + 3], place.data() + place.size(), frame.offset.emplace(), 16);
  }
  return frames;
}

// "SIGABRT: the message in a < b". Only a general message has frames after it.
void read_crash(std::string_view text, Signature& signature) {
  const std::size_t ending = std::min({text.find(": "), text.find(" in "), text.size()});
  signature.failure = Failure::crash;
  signature.ending = text.substr(0, ending);
  text.remove_prefix(ending);
  if (take_prefix(text, " in ")) {
    signature.frames = stored_frames(text);
    return;
  }
  take_prefix(text, ": ");
  const std::size_t in = text.rfind(" in ");
  if (in != std::string_view::npos && is_general_message(text.substr(0, in))) {
    const std::vector<Function> frames = stored_frames(text.substr(in + 4));
    const auto is_prose = [](const Function& frame) {
      return contains(frame.name, " ") && !contains(frame.name, "operator");
    };
    if (std::ranges::none_of(frames, is_prose)) {
      signature.frames = frames;
      text = text.substr(0, in);
    }
  }
  signature.message = without_node_dump(std::string(text));
}

void read_failure(std::string_view text, Signature& signature) {
  for (const auto& [wording, failure] : oracle_wordings) {
    if (!take_prefix(text, wording)) continue;
    signature.failure = failure;
    signature.message = text;
    return;
  }
  for (const auto& [wording, failure] : located_wordings) {
    std::string_view rest = text;
    if (!take_prefix(rest, wording) || !(rest.empty() || take_prefix(rest, " in "))) continue;
    signature.failure = failure;
    signature.frames = stored_frames(rest);
    return;
  }
  if (text.starts_with("SIG") || text.starts_with("exit ")) return read_crash(text, signature);
  const bool is_argument = contains(text, " arrives wrong ") || text.starts_with("an argument of ");
  signature.failure = is_argument ? Failure::wrong_argument : Failure::error;
  signature.message = without_node_dump(std::string(text));
}

}  // namespace

Signature migrate_signature(std::string_view text) {
  Signature signature;
  if (text.empty()) return signature;
  if (take_prefix(text, "wrong code by calls of ")) {
    return {.failure = Failure::wrong_code, .constructs = stored_list(text, ", ")};
  }
  if (take_prefix(text, "SIGSEGV by calls of ")) {
    return {.failure = Failure::crash, .ending = "SIGSEGV", .constructs = stored_list(text, ", ")};
  }
  for (const std::string stage : names_of(Stage{})) {
    if (!signature.stage && take_prefix(text, stage + ": "))
      signature.stage = parse_name<Stage>(stage);
  }
  read_failure(text, signature);
  return signature;
}

}  // namespace clstress
