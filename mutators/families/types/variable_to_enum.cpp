// Gives an integer variable a new enumerated type, and tests it against an enumerator.
//
// before: kernel void k(global int *p) { int n = *p; *p = n; }
// after:  enum level1 { LOW1 = 1, HIGH1 = 2 };
//   kernel void k(global int *p) { enum level1 n = *p; *p = ((int)(n == LOW1 ? HIGH1 : n)); }
#include "mutators/families/types/retyping.hpp"
#include "mutators/families/types/variables.hpp"

namespace clstress::types {

bool variable_to_enum(Mutation& m) {
  if (m.program.is_cxx) return false;  // There an integer does not convert to an enum.
  const Node* variable = m.pick([&](const Node& node) {
    return is_plain_variable(m.program, node) && node.type->kind == TypeKind::integer &&
           can_convert_accesses(node.uses);
  });
  if (variable == nullptr) return false;
  const std::string tag = m.fresh("level");
  const std::string low = m.fresh("LOW");
  const std::string high = m.fresh("HIGH");
  const std::string least = m.one_of({"0", "1", "-1", "-128", "INT_MIN"});
  const std::string most = m.one_of({"2", "255", "256", "65536", "INT_MAX"});
  m.declare_above(*variable,
                  fmt::format("enum {} {{ {} = {}, {} = {} }};", tag, low, least, high, most));
  redeclare(m, *variable, declare(renamed(*variable->type, "enum " + tag), variable->name), " = ",
            "");
  const Node* tested = m.random.pick(variable->uses);
  for (const Node* use : variable->uses) {
    if (!use->is_read) continue;
    const std::string value =
        use == tested ? fmt::format("({0} == {1} ? {2} : {0})", variable->name, low, high)
                      : variable->name;
    m.replace(*use, fmt::format("(({}){})", variable->type->name, value));
  }
  return true;
}

}  // namespace clstress::types
