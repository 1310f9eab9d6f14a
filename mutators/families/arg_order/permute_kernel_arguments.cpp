// Swaps two of a kernel's arguments, or shuffles them all.
//
// before: kernel void k(global int *p, int n) { p[0] = n; }
// after:  kernel void k(int n, global int *p) { p[0] = n; }
#include "mutators/synthesis.hpp"

namespace clstress::arg_order {

bool permute_kernel_arguments(Mutation& m) {
  const Node* kernel = m.pick(
      [](const Node& node) { return is_entry_kernel(node) && parameters_of(node).size() > 1; });
  if (kernel == nullptr) return false;
  std::vector<std::size_t> moved;
  for (const Node* parameter : parameters_of(*kernel)) moved.push_back(index_in_parent(*parameter));
  const std::size_t count = moved.size();
  m.random.shuffle(moved);
  if (m.random.chance(0.4)) moved.resize(2);

  // Each takes the place of the next, so that the order always changes.
  for (const Node* declaration : declarations_of(*kernel)) {
    const std::vector<const Node*> parameters = parameters_of(*declaration);
    if (parameters.size() != count) return false;
    for (std::size_t i = 0; i < moved.size(); ++i) {
      const Node& arriving = *parameters[moved[i]];
      if (!arriving.editable) return false;
      m.replace(*parameters[moved[(i + 1) % moved.size()]], m.text(arriving));
    }
  }
  return true;
}

}  // namespace clstress::arg_order
