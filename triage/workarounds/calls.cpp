// x = f(a) + f(b); f(c);  ->  x = 0 + 0;
// All the calls of one function at once, since one that is left would meet the same bug.
#include <map>

#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

Remedies calls(const Patient& patient) {
  std::map<std::string, std::vector<const Node*>> by_name;
  for (const Node& call : patient.all(Kind::call)) {
    std::vector<const Node*>& same = by_name[call.name];
    if (same.empty() || !is_within(call, *same.back())) same.push_back(&call);
  }
  Remedies found;
  for (const auto& [name, same] : by_name) {
    Remedy remedy{
        fmt::format("Do without the {} to '{}'", same.size() == 1 ? "call" : "calls", name)};
    for (const Node* call : same) {
      if (const std::optional<Edit> edit = without_call(patient, *call))
        remedy.edits.push_back(*edit);
      remedy.promise = std::max(remedy.promise, 0.8 * suspicion_of(*call));
    }
    if (!name.empty() && remedy.edits.size() == same.size()) found.push_back(std::move(remedy));
  }
  return found;
}

}  // namespace clstress::remedies
