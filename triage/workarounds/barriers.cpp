// if (c) { work(); barrier(f); }  ->  if (c) { work(); } barrier(f);
// One more barrier does no harm where every work-item is sure to reach it.
#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

Remedies barriers(const Patient& patient) {
  Remedy remedy{"Move each barrier that ends an 'if' to just after it", {}, 0.9};
  for (const Node& choice : patient.all(Kind::if_)) {
    if (choice.children.size() != 2 || choice.parent->kind != Kind::block) continue;
    const Node& then = choice[1];
    const Node& last =
        then.kind == Kind::block && !then.children.empty() ? *then.children.back() : then;
    const Node* call = call_of(last);
    if (call == nullptr || call->target != nullptr || !call->name.ends_with("barrier")) continue;
    remedy.edits.push_back(patient.erase_statement(last));
    remedy.edits.push_back(
        insertion(choice.range.end, patient.break_before(choice) + patient.program.text(last)));
    const Node& function = *choice.parent->parent;
    if (!function.is_kernel || holds(function, Kind::return_) || holds(function, Kind::goto_)) {
      remedy.meaning = Meaning::changed;
    }
  }
  return remedy.edits.empty() ? Remedies() : Remedies{remedy};
}

}  // namespace clstress::remedies
