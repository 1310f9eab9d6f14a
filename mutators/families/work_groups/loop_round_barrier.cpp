// Repeats a statement and a barrier in a loop that may have further exits.
//
// before: kernel void k(global int *p, uint n) { *p += 1; }
// after:  kernel void k(global int *p, uint n) { uint turn1 = 2; while (turn1--) {
//   barrier(CLK_LOCAL_MEM_FENCE); *p += 1; } }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool loop_round_barrier(Mutation& m) {
  const Node* place = pick_convergent(m, is_nestable);
  if (place == nullptr) return false;
  const std::string turn = m.fresh("turn");
  const std::string bound = m.random.chance(0.7) ? uniform_value_of(m, uint_type, *place) + " % 8"
                                                 : std::to_string(m.random.between(1, 5));
  std::vector<std::string> body{beside_barrier(m, m.text(*place))};
  for (int exits = m.random.between(0, 2); exits > 0; --exits) {
    const std::string limit = uniform_value_of(m, uint_type, *place);
    const std::string jump = m.one_of({"break", "continue"});
    body.push_back(fmt::format("if ({} == {}) {};", turn, limit, jump));
  }
  m.random.shuffle(body);
  const std::string statements = join(body, "\n");
  m.replace_statement(
      *place,
      m.random.pick({
          fmt::format("for (uint {0} = 0; {0} < {1}; ++{0}) {{\n{2}\n}}", turn, bound, statements),
          fmt::format("uint {0} = {1};\nwhile ({0}--) {{\n{2}\n}}", turn, bound, statements),
          fmt::format("uint {0} = 0;\ndo {{\n{2}\n}} while (++{0} < {1});", turn, bound,
                      statements),
      }));
  return true;
}

}  // namespace clstress::work_groups
