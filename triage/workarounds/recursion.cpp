// int f(int n) { return n ? f(n - 1) : 1; }  ->  int f(int n) { return n ? 0 : 1; }
// Every cycle holds a call to a function that is not defined before its caller.
#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

Remedies recursion(const Patient& patient) {
  Remedies found;
  if (patient.is_valid()) return found;
  for (const Node& function : patient.all(Kind::function)) {
    Remedy remedy{fmt::format("Remove the recursion of '{}'", function.name), {}, 1};
    for (const Node* call : function.uses) {
      if (call->kind != Kind::call || &top_level_of(*call) > &function) continue;
      if (!remedy.edits.empty() && remedy.edits.back().range.covers(call->range)) continue;
      if (const std::optional<Edit> edit = without_call(patient, *call))
        remedy.edits.push_back(*edit);
    }
    const bool is_reported = std::ranges::any_of(
        patient.program.diagnosis.diagnostics,
        [](const Diagnostic& diagnostic) { return diagnostic.kind == "recursion"; });
    if (is_reported && !remedy.edits.empty()) found.push_back(std::move(remedy));
  }
  return found;
}

}  // namespace clstress::remedies
