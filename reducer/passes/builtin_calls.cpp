// atomic_xor(p, clz(a))  ->  atomic_xor(p, 1)
// `constants` puts 0 there, which hides many wrong results.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities builtin_calls(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (node.kind != Kind::call || node.target != nullptr || !node.editable) continue;
    if (const auto one = number_as(*node.type, "1")) {
      found.push_back({{replace(node.range, *one)}, node.range});
    }
  }
  return found;
}

}  // namespace clstress::passes
