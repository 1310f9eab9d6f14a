// Puts a statement under a condition, at times with its neighbour as the other branch.
//
// before: kernel void k(global int *p, int n) { p[0]++; }
// after:  kernel void k(global int *p, int n) { if (n & 3) { p[0]++; } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool branch_around_statement(Mutation& m) {
  std::vector<const Node*> arms;
  if (m.random.chance(0.4)) arms = pick_consecutive_statements(m, 3);
  if (arms.empty()) arms = {m.pick(is_nestable)};
  if (arms.front() == nullptr) return false;
  for (const Node* arm : arms) {
    const bool is_first = arm == arms.front();
    const bool is_tested = is_first || arm != arms.back();
    const std::string test = is_tested ? "if (" + branch_condition(m, *arm) + ") " : "";
    m.replace_statement(*arm, (is_first ? "" : "else ") + test + "{\n" + m.text(*arm) + "\n}");
  }
  return true;
}

}  // namespace clstress::control_flow
