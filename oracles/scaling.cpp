#include "oracles/scaling.hpp"

#include <algorithm>
#include <map>

#include "language/queries.hpp"

namespace clstress::oracles {
namespace {

using Nodes = std::vector<const Node*>;

constexpr std::size_t least_in_a_series = 5;

bool can_stand_in(const Node& a, const Node& b) {
  const auto type_of = [](const Node* parameter) { return parameter->type; };
  return a.type == b.type &&
         std::ranges::equal(parameters_of(a), parameters_of(b), {}, type_of, type_of);
}

// The longest chain of helpers of one type in which each calls the one before it.
Nodes longest_chain(const Program& program) {
  struct Link {
    const Node* callee = nullptr;
    std::size_t length = 0;
  };
  std::map<const Node*, Link> links;
  const Node* top = nullptr;
  for (const Node* function : program.unit().children) {
    if (function->kind != Kind::function || function->is_kernel || !function->editable ||
        body_of(*function) == nullptr) {
      continue;
    }
    Link link{.length = 1};
    for (const Node& call : subtree(*function)) {
      const auto callee = call.kind == Kind::call ? links.find(call.target) : links.end();
      if (callee != links.end() && callee->second.length >= link.length &&
          can_stand_in(*function, *call.target)) {
        link = {call.target, callee->second.length + 1};
      }
    }
    links[function] = link;
    if (top == nullptr || link.length > links[top].length) top = function;
  }
  Nodes chain;
  for (; top != nullptr; top = links[top].callee) chain.push_back(top);
  std::ranges::reverse(chain);
  return chain;
}

// Keeps the first `size` helpers. Calls of a removed helper go to the last one that is kept.
std::vector<Edit> cut_chain(const Nodes& chain, unsigned size) {
  const std::span cut = std::span(chain).subspan(size);
  std::vector<Edit> edits;
  for (const Node* helper : cut) {
    edits.push_back({helper->range, ""});
    for (const Node* call : helper->uses) {
      // A program's nodes lie in source order, and so do the helpers of a chain.
      if (!std::ranges::binary_search(cut, &top_level_of(*call))) {
        edits.push_back({call->name_range, chain[size - 1]->name});
      }
    }
  }
  return edits;
}

bool is_branch_or_loop(const Node& node) {
  return node.editable && (node.kind == Kind::if_ || node.is_loop());
}

// Outermost first.
Nodes deepest_nest(const Program& program) {
  std::vector<std::size_t> depths(program.nodes.size());
  const Node* deepest = nullptr;
  std::size_t most = 0;
  for (std::size_t i = 1; i < depths.size(); ++i) {
    const Node& node = program.nodes[i];
    depths[i] = depths[node.parent - program.nodes.data()] + (is_branch_or_loop(node) ? 1 : 0);
    if (depths[i] > most) std::tie(most, deepest) = std::pair(depths[i], &node);
  }
  Nodes nest;
  for (; deepest != nullptr; deepest = deepest->parent) {
    if (is_branch_or_loop(*deepest)) nest.push_back(deepest);
  }
  std::ranges::reverse(nest);
  return nest;
}

std::string construct_of(const Node& statement) {
  const auto is_barrier = [](const Node& node) {
    return node.kind == Kind::call && node.name.ends_with("barrier");
  };
  return any_within(statement, is_barrier) ? "statement with a barrier" : "statement in a run";
}

// The statements of one kind in one block.
void add_runs(const Node& block, std::vector<Series>& found) {
  std::map<Kind, Nodes> runs;
  for (const Node* statement : block.children) {
    if (statement->editable && statement->kind != Kind::declaration)
      runs[statement->kind].push_back(statement);
  }
  for (const auto& entry : runs) {
    const Nodes& run = entry.second;
    if (run.size() < least_in_a_series) continue;
    found.push_back({construct_of(*run[run.size() / 2]), static_cast<unsigned>(run.size()),
                     [run](unsigned size) {
                       // The last stays, as it may be what keeps the others from being dead code.
                       std::vector<Edit> edits;
                       for (std::size_t i = size - 1; i + 1 < run.size(); ++i)
                         edits.push_back({run[i]->range, ""});
                       return edits;
                     }});
  }
}

}  // namespace

std::vector<Series> series_in(const Program& program) {
  std::vector<Series> found;
  for (const Node& node : program.nodes) {
    if (node.kind == Kind::block) add_runs(node, found);
  }
  std::ranges::stable_sort(found, std::greater(), &Series::size);

  if (const Nodes nest = deepest_nest(program); nest.size() >= least_in_a_series) {
    found.insert(
        found.begin(),
        {"level of nesting", static_cast<unsigned>(nest.size()), [nest, &program](unsigned size) {
           return std::vector<Edit>{
               {nest[size - 1]->range, "{" + program.text(*nest.back()) + "}"}};
         }});
  }
  if (const Nodes chain = longest_chain(program); chain.size() >= least_in_a_series) {
    found.insert(found.begin(), {"helper in the call chain", static_cast<unsigned>(chain.size()),
                                 [chain](unsigned size) { return cut_chain(chain, size); }});
  }
  return found;
}

}  // namespace clstress::oracles
