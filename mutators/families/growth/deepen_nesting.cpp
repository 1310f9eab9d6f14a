// Nests a statement in many nested branches or short loops.
//
// before: kernel void k(global int *p, uint n) { p[0] += 1; }
// after:  kernel void k(global int *p, uint n) {
//     uint bits1 = n;
//     if (bits1 % 3)
//       if (bits1 % 5)
//         if (bits1 % 7)
//           if (bits1 % 9) p[0] += 1;
//   }
#include "mutators/families/growth/chain.hpp"

namespace clstress::growth {
namespace {

int depth_of(const Node& node) { return node.parent == nullptr ? 0 : 1 + depth_of(*node.parent); }

}  // namespace

bool deepen_nesting(Mutation& m) {
  const Node* statement =
      m.pick_place([](const Node& node) { return node.kind == Kind::expression_statement; });
  // C99 guarantees 127 levels of nested blocks.
  if (statement == nullptr || depth_of(*statement) > 60) return false;
  const std::string bits = m.fresh("bits");
  std::string nest =
      fmt::format("uint {} = {};\n", bits, uniform_value_of(m, uint_type, *statement));
  const int levels = growth_factor(m, 32);
  const double share_of_loops = m.random.pick({0.0, 0.5, 1.0});
  const bool counts_are_known = m.random.chance(0.5);
  for (int level = 0; level < levels; ++level) {
    if (m.random.chance(share_of_loops)) {
      const std::string count =
          counts_are_known ? "2" : fmt::format("1 + ({} >> {} & 1)", bits, level);
      nest += fmt::format("for (uint {0} = 0; {0} < {1}; ++{0})\n", m.fresh("i"), count);
    } else {
      nest += fmt::format("if ({} % {})\n", bits, 2 * level + 3);
    }
  }
  m.replace_statement(*statement, nest + "  " + m.text(*statement));
  return true;
}

}  // namespace clstress::growth
