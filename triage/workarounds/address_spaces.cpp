// float reach(ball *b)  ->  float reach(__global ball *b)
// A pointer that is handed on through several helpers needs its space in all of them at once.
#include <map>

#include "core/text.hpp"
#include "language/spelling.hpp"
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

namespace {

bool lacks_space(const Node& declared) {
  return declared.type->points_to(Space::private_) || declared.type->points_to(Space::generic);
}

// The declaration whose pointer an expression is derived from, or null.
const Node* origin_of(const Node& pointer) {
  if (pointer.kind == Kind::reference) return pointer.target;
  return pointer.children.empty() || pointer.kind == Kind::call ? nullptr : origin_of(pointer[0]);
}

// For a call with a type error, the index has only the operands, the first of which is the callee.
const Node* callee_of(const Node& node) {
  const bool is_refused = node.kind == Kind::other_expression && !node.children.empty();
  const Node* callee = is_refused                ? node[0].target
                       : node.kind == Kind::call ? node.target
                                                 : nullptr;
  return callee != nullptr && callee->kind == Kind::function ? callee : nullptr;
}

// The parameters and variables with no space that a pointer is passed or copied to.
std::vector<const Node*> receivers_of(const Node& declared) {
  std::vector<const Node*> receivers;
  for (const Node* value : declared.uses) {
    while (value->parent->is_expression() && callee_of(*value->parent) == nullptr)
      value = value->parent;
    if (origin_of(*value) != &declared) continue;
    const Node& holder = *value->parent;
    if (holder.kind == Kind::variable) receivers.push_back(&holder);
    if (callee_of(holder) == nullptr) continue;
    const std::size_t index = index_in_parent(*value) - (holder.kind == Kind::call ? 0 : 1);
    for (const Node* function : declarations_of(*callee_of(holder))) {
      const std::vector<const Node*> parameters = parameters_of(*function);
      if (index < parameters.size()) receivers.push_back(parameters[index]);
    }
  }
  std::erase_if(receivers, [](const Node* node) { return !node->editable || !lacks_space(*node); });
  return receivers;
}

using Spaces = std::map<const Node*, Space>;

void propagate(std::vector<const Node*> pending, Space space, Spaces& spaces) {
  while (!pending.empty()) {
    const Node* pointer = pending.back();
    pending.pop_back();
    if (!spaces.emplace(pointer, space).second) continue;
    std::ranges::copy(receivers_of(*pointer), std::back_inserter(pending));
  }
}

Proposal with_spaces(const Spaces& spaces, double priority) {
  Proposal proposal{.priority = priority};
  std::vector<std::string> parts;
  for (const auto& [pointer, space] : spaces) {
    proposal.edits.push_back(insertion(pointer->type_range.begin, space_prefix(space)));
    const std::string part = fmt::format("{}to '{}'", space_prefix(space), pointer->name);
    if (!pointer->name.empty() && std::ranges::count(parts, part) == 0) parts.push_back(part);
  }
  proposal.description = "Add the address space " + join(parts, ", ");
  return proposal;
}

}  // namespace

Proposals address_spaces(const ProposerInput& input) {
  if (input.program.diagnosis.compiles()) return {};
  Proposals found;
  Spaces inferred;
  for (const Kind kind : {Kind::parameter, Kind::variable, Kind::field}) {
    for (const Node& declared : input.all(kind)) {
      const Type& type = *declared.type;
      const Space home =
          type.element != nullptr && !type.is_numeric() ? type.element->space : type.space;
      if (!space_prefix(home).empty()) propagate(receivers_of(declared), home, inferred);
      if (!lacks_space(declared)) continue;
      // For what the inference cannot follow, such as fields and assignments.
      for (const Space space : {Space::global, Space::constant, Space::local}) {
        Spaces guessed;
        propagate({&declared}, space, guessed);
        found.push_back(with_spaces(guessed, 0.9));
      }
    }
  }
  if (!inferred.empty()) found.push_back(with_spaces(inferred, 1));
  return found;
}

}  // namespace clstress::workarounds
