// {1, 2, 3}  ->  {1}        (int4)(a, b, c, d)  ->  (int4)(a)        enum { A, B }  ->  enum { B }
// Also the values that printf prints.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities elements(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    const bool is_list = node.kind == Kind::initialiser_list || node.kind == Kind::enumeration ||
                         (node.kind == Kind::call && node.name == "printf");
    if (!is_list && node.kind != Kind::vector_literal) continue;
    if (!node.editable || node.children.size() < 2 || !all_editable(node.children)) continue;
    found.push_back({{erase({node[0].range.end, node.children.back()->range.end})}, node.range});
    const Range all{node[0].range.begin, node.children.back()->range.end};
    for (std::size_t i = is_list ? 0 : 1; i < node.children.size(); ++i) {
      found.push_back(is_list ? Opportunity{{erase_item(node.children, i)}, node[i].range, 1}
                              : Opportunity{{replace(all, input.program.text(node[i]))}, all, 1});
    }
  }
  return found;
}

}  // namespace clstress::passes
