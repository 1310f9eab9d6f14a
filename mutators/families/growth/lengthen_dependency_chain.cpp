// Passes a loaded value through many steps that each use the last two results: the code is linear,
// but an analysis that follows operands without memoising takes exponential time.
//
// before: kernel void k(global int *p) { p[0] = p[1]; }
// after:  int churn1(int a1) {
//     int b1 = a1 * a1;
//     b1 = b1 * a1 + (int)3;
//     a1 = a1 * b1 + (int)3;
//     b1 = b1 * a1 + (int)3;
//     a1 = a1 * b1 + (int)3;
//     return a1;
//   }
//   kernel void k(global int *p) { p[0] = churn1(p[1]); }
#include "mutators/families/growth/chain.hpp"

namespace clstress::growth {

bool lengthen_dependency_chain(Mutation& m) {
  const Node* value = m.pick(is_loaded_number);
  if (value == nullptr) return false;
  const Numeric type = *numeric_of(*value->type);
  const std::string helper = m.fresh("churn");
  std::string newer = m.fresh("a");
  std::string older = m.fresh("b");
  std::string text = fmt::format("{0} {1}({0} {2}) {{\n  {0} {3} = {2} * {2};\n", type.name(),
                                 helper, newer, older);
  // One kind of step throughout keeps the whole chain within reach of one analysis.
  const std::string step = chain_step(m, type, "{0}", "{1}");
  for (int steps = growth_factor(m, 256); steps > 0; --steps) {
    text += fmt::format("  {} = {};\n", older, fmt::format(fmt::runtime(step), older, newer));
    std::swap(older, newer);
  }
  m.declare_above(*value, fmt::format("{}  return {};\n}}", text, newer));
  m.wrap(*value, helper + "(", ")");
  return true;
}

}  // namespace clstress::growth
