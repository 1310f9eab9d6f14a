// int a[4 * 8 + 1];  ->  int a[33];
// The tree has no nodes for the size of an array. `literals` then makes the number smaller.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities array_sizes(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    const bool declares =
        node.kind == Kind::variable || node.kind == Kind::field || node.kind == Kind::alias;
    if (!declares || !node.editable || node.type->kind != TypeKind::array) continue;
    const auto tokens = input.tokens_in({node.name_range.end, node.range.end});
    const std::vector<std::size_t> closers = closers_of(tokens);
    const Type* array = node.type;
    for (std::size_t i = 0; i < tokens.size() && tokens[i].text == "[" && closers[i] != 0 &&
                            array->kind == TypeKind::array;
         i = closers[i] + 1, array = array->element) {
      const Range size{tokens[i].range.end, tokens[closers[i]].range.begin};
      if (closers[i] <= i + 2) continue;
      found.push_back({{replace(size, std::to_string(array->count))}, size});
    }
  }
  return found;
}

}  // namespace clstress::passes
