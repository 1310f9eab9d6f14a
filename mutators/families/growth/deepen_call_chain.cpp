// Passes a loaded value through a long chain of helpers, each of which calls the one before it.
//
// before: kernel void k(global int *p) { p[0] = p[1]; }
// after:  int stage1(int x1) { return (x1)*x1 + (int)3; }
//   int stage2(int x1) { return stage1(x1) * x1 + (int)3; }
//   int stage3(int x1) { return stage2(x1) * x1 + (int)3; }
//   int stage4(int x1) { return stage3(x1) * x1 + (int)3; }
//   kernel void k(global int *p) { p[0] = stage4(p[1]); }
#include "mutators/families/growth/chain.hpp"

namespace clstress::growth {

bool deepen_call_chain(Mutation& m) {
  const Node* value = m.pick(is_loaded_number);
  if (value == nullptr) return false;
  const Numeric type = *numeric_of(*value->type);
  const std::string x = m.fresh("x");
  const std::string attribute =
      m.one_of({"", "", "__attribute__((noinline)) ", "__attribute__((always_inline)) "});
  const std::string step = chain_step(m, type, "{}", x);
  std::string callee;  // Empty for the first helper, whose "call" is just parentheses.
  std::string helpers;
  for (int links = growth_factor(m, 128); links > 0; --links) {
    const std::string caller = m.fresh("stage");
    helpers += fmt::format("{0}{1} {2}({1} {3}) {{ return {4}; }}\n", attribute, type.name(),
                           caller, x, fmt::format(fmt::runtime(step), callee + "(" + x + ")"));
    callee = caller;
  }
  helpers.pop_back();
  m.declare_above(*value, helpers);
  m.wrap(*value, callee + "(", ")");
  return true;
}

}  // namespace clstress::growth
