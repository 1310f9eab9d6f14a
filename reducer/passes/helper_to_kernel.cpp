// void f(int *p) {...} kernel void k() {}  ->  kernel void f(global int *p) {...}
// A helper that nothing calls takes the kernels' place.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities helper_to_kernel(const PassInput& input) {
  std::vector<Edit> without_kernels;
  for (const Opportunity& removal : kernels(input)) {
    without_kernels.insert(without_kernels.end(), removal.edits.begin(), removal.edits.end());
  }
  Opportunities found;
  for (const Node* function : input.program.unit().children) {
    if (!is_definition(*function) || function->is_kernel || !function->uses.empty() ||
        without_kernels.empty()) {
      continue;
    }
    Opportunity change{without_kernels, function->range};
    change.edits.push_back(replace(function->type_range, "__kernel void"));
    for (const Node* parameter : parameters_of(*function)) {
      const Type& type = *parameter->type;
      if (parameter->editable &&
          (type.points_to(Space::private_) || type.points_to(Space::generic))) {
        change.edits.push_back(insert(parameter->range.begin, "__global"));
      }
    }
    found.push_back(std::move(change));
  }
  return found;
}

}  // namespace clstress::passes
