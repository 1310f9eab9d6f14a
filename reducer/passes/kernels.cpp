// kernel void a() {...} kernel void b() {...}  ->  kernel void b() {...}
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities kernels(const PassInput& input) {
  Opportunities found;
  for (const Node* node : input.program.unit().children) {
    if (!is_definition(*node) || !node->is_kernel) continue;
    Opportunity removal{.site = node->range};
    for (const Node* declaration : declarations_of(*node)) {
      if (declaration->editable) removal.edits.push_back(erase(declaration->range));
    }
    found.push_back(std::move(removal));
  }
  return found;
}

}  // namespace clstress::passes
