// kernel void k(float3 tint, image2d_t picture)  ->  kernel void k(image2d_t picture, float3 tint)
#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

namespace {

// Drivers go wrong in laying out what is wide, padded or opaque.
bool is_awkward(const Node& parameter) {
  return !parameter.type->is_scalar() && parameter.type->kind != TypeKind::pointer;
}

}  // namespace

Remedies argument_order(const Patient& patient) {
  Remedies found;
  for (const Node& kernel : patient.all(Kind::function)) {
    if (!kernel.is_kernel || !kernel.uses.empty() || body_of(kernel) == nullptr) continue;
    const std::vector<const Node*> parameters = parameters_of(kernel);
    for (std::size_t i = 1; i < parameters.size(); ++i) {
      const Node& first = *parameters[i - 1];
      const Node& second = *parameters[i];
      const int awkward = (is_awkward(first) ? 1 : 0) + (is_awkward(second) ? 1 : 0);
      if (!first.editable || !second.editable || first.type == second.type) continue;
      if (awkward == 0 && patient.failure.stage < Stage::args) continue;
      found.push_back({fmt::format("Swap the arguments '{}' and '{}' of '{}', and in the host too",
                                   first.name, second.name, kernel.name),
                       {{first.range, patient.program.text(second)},
                        {second.range, patient.program.text(first)}},
                       0.15 + 0.35 * awkward});
    }
  }
  return found;
}

}  // namespace clstress::remedies
