// Under a condition, repeats a statement or nothing for ever.
//
// before: kernel void k(global int *p, int n) { p[0]++; }
// after:  kernel void k(global int *p, int n) { if (n == 2) { for (;;) {} } p[0]++; }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool endless_loop(Mutation& m) {
  const Node* statement = m.pick(is_nestable);
  if (statement == nullptr) return false;
  const std::string body = m.random.chance(0.3) ? "{}" : "{\n" + m.text(*statement) + "\n}";
  const std::string name = m.fresh("spin");
  const std::string loop = m.random.pick({
      "for (;;) " + body,
      "do " + body + " while (1);",
      fmt::format("{0}: {1}\ngoto {0};", name, body),
      fmt::format("for (uchar {0} = 0; {0} < 256; {0}++) {1}", name, body),
      fmt::format("for (uint {0} = 1; {0} != 0; {0} += 2) {1}", name, body),
  });
  m.insert_before(*statement,
                  fmt::format("if ({}) {{\n{}\n}}", branch_condition(m, *statement), loop));
  return true;
}

}  // namespace clstress::control_flow
