// Calls a helper with one argument too few or too many.
//
// before: int f(int a, int b) { return a + b; } kernel void k(global int *p) { *p = f(1, 2); }
// after:  int f(int a, int b) { return a + b; } kernel void k(global int *p) { *p = f(1); }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool wrong_argument_count(Mutation& m) {
  const Node* call = m.pick(Kind::call, [](const Node& node) {
    return node.target != nullptr && !node.children.empty() &&
           std::ranges::all_of(node.children, &Node::editable);
  });
  if (call == nullptr) return false;
  const std::size_t index = m.random.below(call->children.size());
  const Node& argument = (*call)[index];
  if (m.random.chance(0.4)) {
    m.insert(argument.range.end, ", " + m.text(argument));
  } else if (index > 0) {
    m.replace(Range{(*call)[index - 1].range.end, argument.range.end}, "");
  } else {
    const bool alone = call->children.size() == 1;
    m.replace(Range{argument.range.begin, alone ? argument.range.end : (*call)[1].range.begin}, "");
  }
  return true;
}

}  // namespace clstress::one_mistake
