// Returns from the middle of a function under a condition.
//
// before: kernel void k(global int *p, int n) { p[0] = 1; }
// after:  kernel void k(global int *p, int n) { if (n < 9) return; p[0] = 1; }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool early_return(Mutation& m) {
  const Node* place = m.pick_place([](const Node& node) {
    const Node& routine = *routine_of(node);
    return routine.kind == Kind::function &&
           (routine.type->kind == TypeKind::void_ || routine.type->is_numeric());
  });
  if (place == nullptr) return false;
  const std::optional<Numeric> type = numeric_of(*routine_of(*place)->type);
  const std::string result = type ? " " + value_of(m, *type, *place) : "";
  m.insert_before(*place, fmt::format("if ({}) return{};", branch_condition(m, *place), result));
  return true;
}

}  // namespace clstress::control_flow
