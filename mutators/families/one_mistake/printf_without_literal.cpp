// Calls printf with a format, or an argument for %s, that is chosen at run time.
//
// before: kernel void k(global int *p, int n) { p[0] = 1; }
// after:  kernel void k(global int *p, int n) {
//     printf((n & 4) ? "%d\n" : "%x\n", n);
//     p[0] = 1;
//   }
#include "mutators/synthesis.hpp"

namespace clstress::one_mistake {

bool printf_without_literal(Mutation& m) {
  const Node* place = m.pick_place();
  if (place == nullptr || !m.require_version(120)) return false;
  const bool as_format = m.random.chance(0.5);
  const std::string condition = operand(condition_at(m, *place));
  std::string text = condition + (as_format ? R"( ? "%d\n" : "%x\n")" : R"( ? "yes" : "no")");
  std::string statements;
  if (m.random.chance(0.5)) {
    const std::string name = m.fresh("text");
    statements = fmt::format("__constant char *{} = {};\n", name, text);
    text = name;
  }
  statements += as_format ? fmt::format("printf({}, {});", text, value_of(m, int_type, *place))
                          : fmt::format(R"(printf("%s\n", {});)", text);
  m.insert_before(*place, statements);
  return true;
}

}  // namespace clstress::one_mistake
