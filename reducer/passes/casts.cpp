// (uint)((uchar)a * b)  ->  (a * b)
// `operands` does this too, but one level of an expression at a time.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities casts(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (node.kind == Kind::cast && node.editable && node[0].editable && node.type->is_scalar() &&
        node[0].type->is_scalar()) {
      found.push_back({keep_only(node.range, node[0].range), node.range});
    }
  }
  return found;
}

}  // namespace clstress::passes
