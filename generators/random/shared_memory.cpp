#include "generators/random/shared_memory.hpp"

#include <fmt/core.h>

namespace clstress::generators {
namespace {

// A permutation of the local ids.
std::string own_index(unsigned elements, Random& random) {
  switch (random.below(5)) {
    case 0: return fmt::format("{} - lid", elements - 1);
    case 1: return fmt::format("(lid + {}) % {}", random.between(1, 3), elements);
    default: return "lid";
  }
}

}  // namespace

void SharedMemory::choose_uses(Random& random, const Features& features) {
  using enum SharedUse::Kind;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Variable& piece = pieces[i];
    const std::string atomic_function = any_atomic_function(random, features);
    if (random.chance(uses[i].kind == read_only ? 0.2 : 0.75)) {
      uses[i] = {read_only, ""};
    } else if (piece.type == uint_type && features.has(Feature::atomics) &&
               !atomic_function.empty() && random.chance(0.6)) {
      uses[i] = {atomic, atomic_function};
    } else if (piece.elements == 0 || (features.has(Feature::leader) && random.chance(0.3))) {
      uses[i] = {leader_only, ""};
    } else {
      uses[i] = {own_element, own_index(piece.elements, random)};
    }
  }
}

std::vector<Variable> SharedMemory::usable(bool is_leader) const {
  using enum SharedUse::Kind;
  std::vector<Variable> variables;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const SharedUse& use = uses[i];
    if (use.kind == atomic || (use.kind == leader_only && !is_leader)) continue;
    Variable& variable = variables.emplace_back(pieces[i]);
    variable.is_shared = true;
    variable.is_uniform = use.kind == read_only;
    variable.is_writable = use.kind != read_only;
    if (use.kind == own_element) {
      variable.text += "[" + use.detail + "]";
      variable.elements = 0;
    }
  }
  return variables;
}

std::string any_atomic_function(Random& random, const Features& features) {
  const std::string name =
      std::string("atomic_") + random.pick({"add", "add", "sub", "xor", "or", "and", "min", "max"});
  return features.allows(name) ? name : "";
}

}  // namespace clstress::generators
