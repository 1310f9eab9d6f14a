// kernel void k(int width) { f(width); }, launched with 640  ->  kernel void k() { f(640); }
#include "reducer/passes/editing.hpp"
#include "reducer/passes/values.hpp"

namespace clstress::passes {

Opportunities arguments(const PassInput& input) {
  Opportunities found;
  for (const Node* kernel : input.program.unit().children) {
    const auto signature =
        std::ranges::find(input.program.kernels, kernel->name, &KernelSignature::name);
    if (!is_definition(*kernel) || signature == input.program.kernels.end()) continue;
    const std::vector<const Node*> own = parameters_of(*kernel);
    if (own.size() != signature->arguments.size() || !all_editable(own)) continue;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Node& parameter = *own[i];
      const std::optional<Numeric> type = numeric_of(*parameter.type);
      const auto given = input.test.launch.arguments.find(
          argument_key(input.test.launch, kernel->name, parameter.name));
      if (!type || given == input.test.launch.arguments.end() || parameter.uses.empty() ||
          is_modified(parameter) || !all_editable(parameter.uses)) {
        continue;
      }
      const LaunchPlan plan =
          plan_launch({kernel->name, {signature->arguments[i]}}, {.arguments = {*given}});
      const std::string value = literal_of(*type, plan.arguments.front().pattern);
      Opportunity change{.site = parameter.range, .label = parameter.name + " = " + value};
      for (const Node* use : parameter.uses) change.edits.push_back(replace(use->range, value));
      if (kernel->uses.empty() && declarations_of(*kernel).size() == 1) {
        change.edits.push_back(erase_item(own, i));
      }
      found.push_back(std::move(change));
    }
  }
  return found;
}

}  // namespace clstress::passes
