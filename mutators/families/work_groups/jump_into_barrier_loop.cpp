// Gives a loop that holds a barrier a second entry, by a uniform goto.
//
// before: kernel void k(global int *p, uint n) { *p += 1; }
// after:  kernel void k(global int *p, uint n) { uint turn1 = 0; if (((int)n) & 2) goto resume1;
//   for (; turn1 < n % 8; ++turn1) { barrier(CLK_LOCAL_MEM_FENCE); resume1:; *p += 1; } }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool jump_into_barrier_loop(Mutation& m) {
  const Node* place = pick_convergent(m, is_nestable);
  if (place == nullptr) return false;
  const std::string turn = m.fresh("turn");
  const std::string label = m.fresh("resume");
  const std::string condition = uniform_condition_at(m, *place);
  const std::string bound = uniform_value_of(m, uint_type, *place);
  std::vector<std::string> body{m.text(*place), any_barrier(m)};
  if (m.random.chance(0.4)) body.push_back(any_barrier(m));
  m.random.shuffle(body);
  body.insert(body.begin() + m.random.between(1, body.size()), label + ":;");
  m.replace_statement(
      *place,
      fmt::format("uint {0} = 0;\nif ({1}) goto {2};\nfor (; {0} < {3} % 8; ++{0}) {{\n{4}\n}}",
                  turn, condition, label, bound, join(body, "\n")));
  return true;
}

}  // namespace clstress::work_groups
