// constant node ring = {7, &ring};  ->  constant node ring = {7, 0};
#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

Remedies constant_pointers(const Patient& patient) {
  Remedies found;
  for (const Node& variable : patient.all(Kind::variable)) {
    Remedy remedy{fmt::format("Leave the pointers in '{}' null", variable.name), {}, 0.95};
    for (const Node& part : subtree(variable)) {
      const bool is_element =
          part.parent == &variable || part.parent->kind == Kind::initialiser_list;
      if (is_element && part.editable && part.needs_constant &&
          part.kind != Kind::initialiser_list &&
          (holds(part, Kind::reference) || holds(part, Kind::string)) &&
          (part.converted->kind == TypeKind::pointer || part.converted->kind == TypeKind::array)) {
        remedy.edits.push_back({part.range, "0"});
      }
    }
    if (!remedy.edits.empty()) found.push_back(std::move(remedy));
  }
  return found;
}

}  // namespace clstress::remedies
