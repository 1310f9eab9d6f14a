// int helper(int x)  ->  __attribute__((noinline)) int helper(int x)
// Or always_inline, for a back end that is bad at calls.
#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

Remedies inlining(const Patient& patient) {
  Remedies found;
  for (const std::string attribute : {"noinline", "always_inline"}) {
    const bool is_barrier = attribute == "noinline";
    if (!is_barrier && patient.blows_up()) continue;
    Remedy remedy{.promise = !is_barrier ? 0.3 : patient.blows_up() ? 0.85 : 0.4};
    for (const Node& function : patient.all(Kind::function)) {
      if (!is_helper(function)) continue;
      remedy.description =
          fmt::format("Mark {} {}",
                      remedy.edits.empty() ? "'" + function.name + "'" : "every helper", attribute);
      remedy.edits.push_back(
          insertion(function.range.begin, "__attribute__((" + attribute + ")) "));
    }
    if (!remedy.edits.empty()) found.push_back(std::move(remedy));
  }
  return found;
}

}  // namespace clstress::remedies
