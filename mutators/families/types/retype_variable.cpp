// Gives a variable another scalar or vector type, and converts at each use.
//
// before: kernel void k(global int *p) { int n = *p; n += 2; *p = n; }
// after:  kernel void k(global int *p) { int8 n = ((int8)(((int)(*p)))); n = ((int8)((n.s0 +
//   (2)))); *p = n.s0; }
#include "mutators/families/types/retyping.hpp"
#include "mutators/families/types/variables.hpp"

namespace clstress::types {

bool retype_variable(Mutation& m) {
  const Node* variable = m.pick([&](const Node& node) {
    return is_plain_variable(m.program, node) && can_convert_accesses(node.uses);
  });
  if (variable == nullptr) return false;
  const Numeric before = numeric_type(*variable);
  const Numeric now = another_type(m, before);
  if (now == before) return false;
  const std::string conversion = convert(fmt::format("({})(@)", before.name()), before, now);
  const std::size_t hole = conversion.find('@');
  redeclare(m, *variable, declare(renamed(*variable->type, now.name()), variable->name),
            " = " + conversion.substr(0, hole), conversion.substr(hole + 1));
  convert_accesses(m, variable->uses, before, now);
  return true;
}

}  // namespace clstress::types
