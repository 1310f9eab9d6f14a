// Repeats a statement a known number of times, from an unroller's threshold to billions.
//
// before: kernel void k(global int *p) { p[0]++; }
// after:  kernel void k(global int *p) { for (int turn1 = 0; turn1 < 33; turn1 += 1) { p[0]++; } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool huge_loop(Mutation& m) {
  const Node* statement = m.pick(is_nestable);
  if (statement == nullptr) return false;
  const std::string count =
      m.one_of({"33", "255", "1024", "4097", "65536", "1000000", "0x7ffffff0", "0x100000001"});
  const std::string type = count == "0x100000001" ? m.one_of({"long", "ulong"})
                                                  : m.one_of({"int", "uint", "long", "float"});
  const std::string counter = m.fresh("turn");
  const int step = m.random.pick({1, 1, 2, 7});
  const std::string header =
      m.random.chance(0.5)
          ? fmt::format("for ({0} {1} = 0; {1} < {2}; {1} += {3})", type, counter, count, step)
          : fmt::format("for ({0} {1} = {2}; {1} >= {3}; {1} -= {3})", type, counter, count, step);
  const std::string use =
      m.random.chance(0.5) ? keep_alive(m, counter, *numeric_of(type), *statement) + "\n" : "";
  m.replace_statement(*statement, header + " {\n" + use + m.text(*statement) + "\n}");
  return true;
}

}  // namespace clstress::control_flow
