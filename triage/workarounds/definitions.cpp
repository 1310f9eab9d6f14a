// float weight(float x);  ->  float weight(float x) { return 0.0f; }
// extern constant int table[4];  ->  constant int table[4] = {0};
#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

namespace {

std::optional<Remedy> function_body(const Patient& patient, const Node& function) {
  if (function.uses.empty() || body_of(function) != nullptr) return std::nullopt;
  const std::optional<std::string> zero = zero_of(*function.type);
  Remedy remedy{fmt::format("Define the function '{}'", function.name), {}, 1};
  for (const Node* parameter : parameters_of(function)) {
    if (!parameter->name.empty()) continue;
    remedy.edits.push_back(
        insertion(parameter->range.end,
                  " " + patient.fresh(fmt::format("p{}", index_in_parent(*parameter)))));
  }
  remedy.edits.push_back(
      {{function.range.end - 1, function.range.end}, zero ? " { return " + *zero + "; }" : " {}"});
  return remedy;
}

std::optional<Remedy> variable_value(const Patient& patient, const Node& variable) {
  const std::size_t at = patient.program.text(variable.type_range).find("extern");
  if (at == std::string::npos || !variable.children.empty()) return std::nullopt;
  const auto begin = static_cast<std::uint32_t>(variable.type_range.begin + at);
  return Remedy{fmt::format("Define the variable '{}'", variable.name),
                {patient.erase({begin, begin + 6}),
                 insertion(variable.range.end, " = " + zero_of(*variable.type).value_or("{0}"))},
                1};
}

}  // namespace

Remedies definitions(const Patient& patient) {
  Remedies found;
  if (patient.is_valid()) return found;
  for (const Node& function : patient.all(Kind::function)) {
    if (auto remedy = function_body(patient, function)) found.push_back(std::move(*remedy));
  }
  for (const Node& variable : patient.all(Kind::variable)) {
    if (auto remedy = variable_value(patient, variable)) found.push_back(std::move(*remedy));
  }
  return found;
}

}  // namespace clstress::remedies
