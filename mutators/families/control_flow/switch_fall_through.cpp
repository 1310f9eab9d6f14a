// Makes neighbouring statements the cases of a switch, most of which fall through.
//
// before: kernel void k(global int *p, int n) { p[0]++; p[1]++; }
// after:  kernel void k(global int *p, int n) { switch (n) { case 2: p[0]++; case 1: p[1]++; } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool switch_fall_through(Mutation& m) {
  const std::vector<const Node*> run = pick_consecutive_statements(m, 6);
  if (run.empty()) return false;
  // Dense values become a jump table, sparse ones a tree of comparisons.
  const Numeric type = any_integer(m);
  const int stride =
      type.bits < 32 ? m.random.between(1, 8) : m.random.pick({1, 1, 3, 1000, 1 << 27});
  std::vector<std::string> labels{"default:"};
  for (int i = 0; labels.size() < 2 * run.size(); ++i)
    labels.push_back(fmt::format("case {}:", i * stride));
  m.random.shuffle(labels);

  m.insert_before(*run.front(), fmt::format("switch ({}) {{", branch_value(m, type, *run.front())));
  for (std::size_t i = 0; i < run.size(); ++i) {
    m.insert_before(*run[i],
                    m.random.chance(0.3) ? labels[2 * i] + " " + labels[2 * i + 1] : labels[2 * i]);
    if (m.random.chance(0.25)) m.insert_after(*run[i], "break;");
  }
  m.insert_after(*run.back(), "}");
  return true;
}

}  // namespace clstress::control_flow
