// unused: a();  ->  a();
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities labels(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (node.kind != Kind::label || !node.editable || !node.uses.empty()) continue;
    if (node.children.empty() || !node[0].editable) continue;
    found.push_back(
        {keep_only(node.range, node[0].range), node.name_range, 0, "label " + scoped_name(node)});
  }
  return found;
}

}  // namespace clstress::passes
