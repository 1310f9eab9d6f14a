// Runs neighbouring statements as the states of a switch in a loop.
//
// before: kernel void k(global int *p) { p[0]++; p[1]++; }
// after:  kernel void k(global int *p) { for (volatile int state1 = 2; state1 != 17;) switch
//   (state1) { case 2: p[0]++; state1 = 8; break; case 8: p[1]++; state1 = 17; break; } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool statements_to_state_machine(Mutation& m) {
  const std::vector<const Node*> run = pick_consecutive_statements(m, 6);
  if (run.empty()) return false;
  std::vector<int> states{m.random.between(0, 3)};
  while (states.size() <= run.size()) states.push_back(states.back() + m.random.between(1, 9));
  m.random.shuffle(states);

  const std::string state = m.fresh("state");
  const std::string type = m.one_of({"int", "uchar", "ulong", "volatile int"});
  m.insert_before(*run.front(), fmt::format("for ({0} {1} = {2}; {1} != {3};) switch ({1}) {{",
                                            type, state, states.front(), states.back()));
  for (std::size_t i = 0; i < run.size(); ++i) {
    m.insert_before(*run[i], fmt::format("case {}:", states[i]));
    m.insert_after(*run[i], fmt::format("{} = {};\nbreak;", state, states[i + 1]));
  }
  m.insert_after(*run.back(), "}");
  return true;
}

}  // namespace clstress::control_flow
