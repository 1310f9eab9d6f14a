#include "signatures/signature.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/text.hpp"
#include "signatures/frames.hpp"

namespace clstress {
namespace {

// One compiler is behind every route.
std::string_view stage_word(Stage stage) {
  return name_of(stage > Stage::context && stage < Stage::binary ? Stage::build : stage);
}

// These fire in a helper that any part of a compiler may have called.
bool is_general(const std::string& message) {
  constexpr std::array phrases{"Casting.h",        "SmallVector.h", "ArrayRef.h", "DenseMap.h",
                               "APInt.h",          "Type.h",        "Type.cpp",   "Value.cpp",
                               "terminate called", "malloc",        "free(",      "corrupt",
                               "Sanitizer",        "smashing"};
  return std::ranges::any_of(phrases, [&](auto phrase) { return contains(message, phrase); });
}

std::string ending_of(const Outcome& outcome) {
  if (outcome.reason == Reason::exit) return fmt::format("exit {}", outcome.exit_code.value_or(0));
  // A wild pointer gives either, by where it happens to point.
  return outcome.signal == "SIGBUS" ? "SIGSEGV" : outcome.signal;
}

std::string with_place(const std::string& what, const std::string& place) {
  return place.empty() ? what : what + " in " + place;
}

std::string innermost(const Outcome& outcome, std::size_t count) {
  std::vector<std::string> places = meaningful_places(outcome.frames);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  places.resize(std::min(count, places.size()));
  return join(places, " < ");
}

std::string runaway_text(const Outcome& outcome) {
  const std::vector<Stack> last{outcome.frames};
  if (outcome.reason == Reason::blocked) return with_place("blocked", innermost(outcome, 2));
  return with_place("runaway", runaway_place(outcome.samples.empty() ? last : outcome.samples));
}

std::string failure_text(const Outcome& outcome, const std::string& source) {
  if (is_runaway(outcome)) return runaway_text(outcome);
  std::string message = normalised_message(outcome.message, source);
  if (outcome.verdict == Verdict::error) return message;
  if (outcome.stack_overflow) return with_place("stack overflow", recurring_place(outcome.frames));
  // What a driver printed before a wild access need have nothing to do with it.
  const bool explained =
      !message.empty() && (outcome.signal != "SIGSEGV" || outcome.frames.empty());
  if (!explained) return with_place(ending_of(outcome), innermost(outcome, 3));
  return with_place(ending_of(outcome) + ": " + message,
                    innermost(outcome, is_general(message) ? 3 : 0));
}

// The innermost place with a name, or else the library. What runs every pass names none of them.
std::string telling_place(const Stack& frames) {
  constexpr std::size_t near = 4;
  const std::vector<std::string> places = meaningful_places(frames);
  for (std::size_t i = 0; i < std::min(near, places.size()); ++i) {
    if (runs_passes(places[i]) || places[i].ends_with("FunctionPass::runOnFunction")) break;
    if (!contains(places[i], "+0x")) return places[i];
  }
  return places.empty() ? "" : places.front();
}

// These are in the reproducers of many unrelated bugs.
bool is_common_builtin(const std::string& name) {
  constexpr std::array prefixes{"get_", "vload", "vstore", "convert_", "as_", "printf"};
  const auto starts = [&](const char* prefix) { return name.starts_with(prefix); };
  if (contains(name, "image") || name.starts_with("get_kernel_")) return false;
  return std::ranges::any_of(prefixes, starts) || name.ends_with("barrier") ||
         name.ends_with("fence");
}

std::vector<std::string> uncommon_builtins(const Program& program) {
  std::set<std::string> names;
  for (const Node& node : program.nodes) {
    const bool is_builtin = node.kind == Kind::call && node.target == nullptr && !node.name.empty();
    if (is_builtin && !is_common_builtin(node.name)) names.insert(node.name);
  }
  return {names.begin(), names.end()};
}

bool is_wrong_code(const Outcome& outcome) {
  return outcome.kind == FindingKind::wrong_result && contains(outcome.signature, ": wrong code");
}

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

}  // namespace

std::string signature_of(const Outcome& outcome, const std::string& source) {
  if (outcome.verdict == Verdict::success) return "";
  return fmt::format("{}: {}", stage_word(outcome.stage), failure_text(outcome, source));
}

bool is_sudden_death(const Outcome& outcome) {
  return outcome.kind == FindingKind::crash && !outcome.stack_overflow && !outcome.signal.empty();
}

bool is_wild_access(const Outcome& outcome) {
  return is_sudden_death(outcome) && ending_of(outcome) == "SIGSEGV";
}

std::string without_outer_frame(const std::string& signature) {
  const std::size_t frames = signature.rfind(" in ");
  const std::size_t outer = signature.rfind(" < ");
  const bool has_three = frames != std::string::npos && signature.find(" < ", frames) < outer;
  return has_three ? signature.substr(0, outer) : "";
}

std::string signature_by_builtins(const Outcome& outcome, const Program& reduced) {
  if (!is_wild_access(outcome) && !is_wrong_code(outcome)) return "";
  const std::vector<std::string> names = uncommon_builtins(reduced);
  if (names.empty()) return "";
  return fmt::format("{} by calls of {}", is_wrong_code(outcome) ? "wrong code" : "SIGSEGV",
                     join(names, ", "));
}

void sign_as_race(const Load& load, Outcome& outcome) {
  if (load == Load{} || (outcome.verdict < Verdict::crash && load.builders == 1)) return;
  outcome.signature = load.builders > 1 ? "build: the driver fails under concurrent builds"
                      : load.release_early
                          ? "release: the driver fails under a release of work in flight"
                          : "launch: the driver fails under several launches at once";
}

bool same_failure(const Outcome& a, const Outcome& b) { return a.signature == b.signature; }

std::string title_of(const Outcome& outcome) {
  constexpr std::size_t longest = 140;
  // The names that a signature leaves out, such as that of a missing built-in, are the news here.
  if (outcome.kind == FindingKind::rejects_valid) {
    return "Valid code is refused: " + without_paths(outcome.message).substr(0, longest);
  }
  if (outcome.kind == FindingKind::launch_failure
          ? contains(outcome.signature, ": the driver fails under ")
          : outcome.kind > FindingKind::internal_error) {
    // The signature of an oracle, or of a race, is a sentence after the stage.
    std::string title = outcome.signature.substr(outcome.signature.find(' ') + 1, longest);
    title.front() = static_cast<char>(std::toupper(title.front()));
    return title;
  }
  std::string what;
  if (is_runaway(outcome)) {
    const std::string place = outcome.signature.substr(
        std::min(outcome.signature.find(" in "), outcome.signature.size()));
    what = (outcome.reason == Reason::memory ? "Memory grows without bound" : "Hang") + place;
  } else if (outcome.stack_overflow) {
    what = with_place("Stack overflow", recurring_place(outcome.frames));
  } else if (outcome.reason == Reason::api) {
    what = outcome.message;
  } else if (!outcome.message.empty() && outcome.signal != "SIGSEGV") {
    what =
        replace_all(normalised_message(outcome.message, ""), "fatal error: error in backend: ", "");
    if (what.size() > longest) what = what.substr(0, longest) + "...";
  } else {
    what = with_place(ending_of(outcome), telling_place(outcome.frames));
    // An offset tells less than what a driver said before it chose to end.
    const std::string said = outcome.output.substr(0, outcome.output.find('\n'));
    if (contains(what, "+0x") && ending_of(outcome) != "SIGSEGV" && !said.empty() &&
        !contains(said, "warning")) {
      what = normalised_message(said, "").substr(0, longest);
    }
  }
  if (what.ends_with(':') || (what.ends_with('.') && !what.ends_with("..."))) what.pop_back();
  return fmt::format("{} while {}", what, activity_text(outcome.stage));
}

std::string title_of(const Outcome& outcome, const Program& reproducer) {
  constexpr std::size_t most_names = 2;
  const std::vector<std::string> names = uncommon_builtins(reproducer);
  if (!is_wrong_code(outcome) || names.empty() || names.size() > most_names)
    return title_of(outcome);
  return title_of(outcome) + ", for a kernel that calls " + join(names, " and ");
}

}  // namespace clstress
