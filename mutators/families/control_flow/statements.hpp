// Which statements can be wrapped, copied or jumped into, and the conditions for new jumps.
#pragma once

#include <string>
#include <vector>

#include "mutators/operands.hpp"

namespace clstress::control_flow {

// Whether it contains a label, or a case of an outer switch.
bool has_jump_targets(const Node& statement);
// The loop or switch that a break or continue belongs to.
const Node* target_of_jump(const Node& jump);

// Two to `most` nestable statements that follow each other in a block; none if the program has no
// two.
std::vector<const Node*> pick_consecutive_statements(Mutation& m, std::size_t most);
// A loop that is a place. Those with barriers are favoured.
const Node* pick_loop(Mutation& m);
// A place within the statement, and in its routine.
const Node* pick_place_in(Mutation& m, const Node& statement);

// A condition for a new branch. It is uniform in a function with barriers.
std::string branch_condition(Mutation& m, const Node& place);
// A new integer to branch on, likewise.
std::string branch_value(Mutation& m, Numeric type, const Node& place);

// Puts `before` and `after` around a loop, in a block that starts with a `for`'s init, so that a
// jump into the body finds the counter set. Make the edits inside the loop first.
void surround_loop(Mutation& m, const Node& loop, const std::string& before,
                   const std::string& after);

// "a, b, c"; nothing when one of the function's parameters has no name.
std::optional<std::string> forwarded_arguments(const Node& function);

}  // namespace clstress::control_flow
