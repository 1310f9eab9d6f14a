// a ^= b * c;  ->  a = b + c;        a >= b  ->  a < b        a == 0  ->  !a
// One operator for each kind, where the failure does not need another.
#include "core/text.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities operators(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if ((node.kind != Kind::binary && node.kind != Kind::assignment) || !node.editable ||
        !all_editable(node.children)) {
      continue;
    }
    const std::string spaced = " " + node.name + " ";
    const std::string usual = node.kind == Kind::assignment               ? "="
                              : contains(" - * / % & | ^ << >> ", spaced) ? "+"
                              : contains(" <= > >= != ", spaced)          ? "<"
                                                                          : node.name;
    if (usual != node.name) found.push_back({{replace(node.name_range, usual)}, node.range});
    if (node.name == "==" && node[1].value == 0) {
      found.push_back(
          {{insert(node.range.begin, "!("), replace({node[0].range.end, node.range.end}, ")")},
           node.range});
    }
  }
  return found;
}

}  // namespace clstress::passes
