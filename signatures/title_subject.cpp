#include "signatures/title_subject.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "language/builtin_properties.hpp"
#include "language/constructs.hpp"
#include "signatures/builtin_calls.hpp"
#include "signatures/features.hpp"

namespace clstress {
namespace {

struct Phrase {
  std::string_view construct;
  std::string_view words;
};

// These come before the built-ins, in this order.
constexpr std::array<Phrase, 8> leading_phrases{{
    {"irreducible loop", "jump into a loop"},
    {"recursion", "recursion"},
    {"endless loop", "endless loop"},
    {"barrier after a return", "barrier after a conditional return"},
    {"barrier in a loop", "barrier in a loop"},
    {"barrier under a condition", "conditional barrier"},
    {"many inlined calls", "deep chain of calls"},
    {"barrier", "barrier"},
}};

// An empty phrase is left out: a built-in of that group is named instead, or any kernel has it.
constexpr std::array<Phrase, 9> other_phrases{{
    {"vector of three", "three-lane vector"},
    {"argument changed or addressed", "changed argument"},
    {"helper", "helper call"},
    {"return", "early return"},
    {"if", "branch"},
    {"atomics", ""},
    {"sub-groups", ""},
    {"pipes", ""},
    {"initialiser that names its variable", "self-reference"},
}};

// A construct may name a family of built-ins, such as "convert_sat".
bool names_builtin(const std::string& construct) {
  return find_builtin_properties(construct) != nullptr || construct.starts_with("convert") ||
         construct.ends_with("_image");
}

std::string phrase_for(const std::string& construct) {
  const auto* known = std::ranges::find(other_phrases, construct, &Phrase::construct);
  if (known != other_phrases.end()) return std::string(known->words);
  const bool is_operator = construct.find_first_not_of("+-*/%<>=!&|^~?:") == std::string::npos;
  return is_operator ? "operator " + construct : construct;
}

// "a", "a with b", "a with b and c"
std::string first_phrases(const std::vector<std::string>& phrases) {
  constexpr std::array joints{"", " with ", " and "};
  std::string text;
  for (std::size_t i = 0; i < std::min(phrases.size(), joints.size()); ++i) {
    text += joints.at(i) + phrases[i];
  }
  return text;
}

}  // namespace

TitleSubject title_subject(const Finding& finding, const Program* repro) {
  constexpr std::size_t most_in_small_kernel = 5;
  std::vector<std::string> constructs = finding.constructs;
  if (constructs.empty()) constructs = finding.outcome.signature.constructs;
  const bool is_small =
      finding.reduced || (!constructs.empty() && constructs.size() <= most_in_small_kernel);
  if (!is_small) return {};
  if (repro != nullptr && finding.kind == FindingKind::wrong_result) {
    if (const Node* call = lone_builtin_call(*repro))
      return {call_with_types(*call), without_width(call->name)};
  }

  if (repro != nullptr && finding.reduced) {
    const Features features = features_of(*repro);
    const Features::Names names = features.is_ordinary() ? features.common : features.specific();
    constructs.assign(names.begin(), names.end());
    // A plain barrier is named if the kernel calls one, and not another collective function.
    std::erase(constructs, barrier_feature);
    if (features.common.contains("barrier") || features.common.contains("work_group_barrier"))
      constructs.emplace_back(barrier_feature);
  }

  std::vector<std::string> phrases;
  bool has_barrier = false;
  for (const auto& [construct, words] : leading_phrases) {
    if (std::erase(constructs, construct) == 0) continue;
    if (contains(construct, "barrier") && std::exchange(has_barrier, true)) continue;
    phrases.emplace_back(words);
  }
  const auto others = std::ranges::stable_partition(constructs, names_builtin);
  if (repro != nullptr) {
    for (const Node* call : distinct_builtin_calls(*repro))
      phrases.push_back(call_with_types(*call));
    constructs.erase(constructs.begin(), others.begin());
  }
  for (const std::string& construct : constructs) phrases.push_back(phrase_for(construct));
  std::erase(phrases, "");
  const bool is_one_builtin = phrases.size() == 1 && names_builtin(phrases.front());
  return {first_phrases(phrases), is_one_builtin ? phrases.front() : ""};
}

}  // namespace clstress
