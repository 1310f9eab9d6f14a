// Finds another place in a function to which a statement can be moved.
#pragma once

#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

// A place where all of the statement's variables are visible; null when a few tries find none.
inline const Node* pick_destination(Mutation& m, const Node& statement) {
  if (declares_types(top_level_of(statement))) return nullptr;
  std::vector<const Node*> needed = outer_variables(statement);
  std::ranges::sort(needed);
  for (int tries = 0; tries < 8; ++tries) {
    const Node* place = pick_place_in(m, *body_of(*routine_of(statement)));
    if (place == nullptr) break;
    std::vector<const Node*> visible = visible_at(*place);
    std::ranges::sort(visible);
    if (std::ranges::includes(visible, needed)) return place;
  }
  return nullptr;
}

}  // namespace clstress::control_flow
