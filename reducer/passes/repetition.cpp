#include "reducer/passes/repetition.hpp"

#include <set>

#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// Groups the opportunities' indices by the tokens of their site and edits, ignoring names and
// numbers.
std::map<std::string, std::vector<std::size_t>> by_shape(const PassInput& input,
                                                         const Opportunities& all) {
  std::set<std::string_view> declared;
  for (const Node& node : input.program.nodes) {
    if (!node.is_expression()) declared.insert(node.name);
  }
  const auto shape_of = [&](std::span<const Token> tokens) {
    std::string shape;
    for (const Token& token : tokens) {
      const bool varies = token.kind == TokenKind::number || declared.contains(token.text);
      shape.append(varies ? "_" : token.text).append(" ");
    }
    return shape;
  };
  std::map<std::string, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Range site = all[i].site;
    if (site.empty() || all[i].edits.empty()) continue;
    std::string shape = shape_of(input.tokens_in(site)) + "-> ";
    shape += shape_of(tokenize(all[i].edits.front().text));
    for (const Edit& edit : all[i].edits) {
      if (!site.covers(edit.range)) continue;
      shape += fmt::format("{}+{} ", input.tokens_in({site.begin, edit.range.begin}).size(),
                           input.tokens_in(edit.range).size());
    }
    groups[shape].push_back(i);
  }
  std::erase_if(groups, [](const auto& group) { return group.second.size() < least_repeats; });
  return groups;
}

// The size of the largest set of functions of one shape; 0 when there is none.
std::size_t alike_functions(const Program& program) {
  Opportunities functions;
  for (const Node* node : program.unit().children) {
    if (is_definition(*node)) functions.push_back({{erase(node->range)}, node->range});
  }
  if (functions.size() < least_repeats) return 0;
  const TestCase unused_case;
  std::size_t most = 0;
  for (const auto& [shape, members] : by_shape({unused_case, program}, functions)) {
    most = std::max(most, members.size());
  }
  return most;
}

struct CallTree {
  double calls = 0;  // Once every helper is inlined.
  unsigned depth = 0;
};

// Of all kernels and uncalled helpers together, since some drivers inline into those too. A helper
// that is defined after its caller counts as a leaf.
CallTree call_tree_of(const Program& program) {
  std::map<const Node*, CallTree> trees;
  CallTree whole;
  const auto add_call = [](CallTree& tree, CallTree branch) {
    tree = {tree.calls + 1 + branch.calls, std::max(tree.depth, 1 + branch.depth)};
  };
  for (const Node* function : program.unit().children) {
    CallTree tree;
    for (const Node& node : subtree(*function)) {
      if (node.kind == Kind::call && node.target != nullptr) add_call(tree, trees[node.target]);
    }
    trees[function] = tree;
    if (function->is_kernel || function->uses.empty()) add_call(whole, tree);
  }
  return whole;
}

}  // namespace

Opportunities with_repeats_merged(const PassInput& input, Opportunities all) {
  Opportunities found;
  for (const auto& [shape, members] : by_shape(input, all)) {
    const Opportunity& first = all[members.front()];
    Opportunity merged{.site = first.site, .level = first.level, .label = shape};
    EditedRanges edited;
    for (const std::size_t member : members) {
      const std::vector<Edit> edits = std::exchange(all[member].edits, {});
      if (edited.overlaps(edits)) continue;
      edited.add(edits);
      merged.edits.insert(merged.edits.end(), edits.begin(), edits.end());
    }
    found.push_back(std::move(merged));
  }
  for (Opportunity& single : all) {
    if (!single.edits.empty() || single.change_settings) found.push_back(std::move(single));
  }
  return found;
}

Opportunities most_repeated(const PassInput& input, const Opportunities& all) {
  Opportunities most;
  std::size_t most_bytes = 0;
  for (const auto& [shape, members] : by_shape(input, all)) {
    std::size_t bytes = 0;
    for (const std::size_t member : members) bytes += all[member].site.size();
    if (bytes <= most_bytes) continue;
    most_bytes = bytes;
    most.clear();
    for (const std::size_t member : members) most.push_back(all[member]);
  }
  return most;
}

bool only_trims_calls(const Program& before, const Program& after) {
  constexpr double huge = 4096;
  constexpr double harmless = 200;
  const std::size_t alike = alike_functions(after);
  if (alike > 0 && alike < alike_functions(before)) return true;
  const CallTree had = call_tree_of(before);
  const CallTree has = call_tree_of(after);
  return had.calls >= huge && has.calls > harmless &&
         (has.calls < 0.9 * had.calls || has.depth < had.depth);
}

}  // namespace clstress::passes
