// kernel void k(float3 tint, image2d_t picture)  ->  kernel void k(image2d_t picture, float3 tint)
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

namespace {

// Drivers misplace vector, struct and image arguments far more often than scalars and pointers.
bool has_complex_layout(const Node& parameter) {
  return !parameter.type->is_scalar() && parameter.type->kind != TypeKind::pointer;
}

}  // namespace

Proposals argument_order(const ProposerInput& input) {
  Proposals found;
  for (const Node& kernel : input.all(Kind::function)) {
    if (!kernel.is_kernel || !kernel.uses.empty() || body_of(kernel) == nullptr) continue;
    const std::vector<const Node*> parameters = parameters_of(kernel);
    for (std::size_t i = 1; i < parameters.size(); ++i) {
      const Node& first = *parameters[i - 1];
      const Node& second = *parameters[i];
      const int complex_types =
          (has_complex_layout(first) ? 1 : 0) + (has_complex_layout(second) ? 1 : 0);
      if (!first.editable || !second.editable || first.type == second.type) continue;
      if (complex_types == 0 && input.failure.stage < Stage::args) continue;
      found.push_back(
          {fmt::format("Swap the arguments '{}' and '{}' of '{}', and in the host too", first.name,
                       second.name, kernel.name),
           {{first.range, input.program.text(second)}, {second.range, input.program.text(first)}},
           0.15 + 0.35 * complex_types});
    }
  }
  return found;
}

}  // namespace clstress::workarounds
