// Passes a loaded value through the innermost field of deeply nested structs.
//
// before: kernel void k(global int *p) { p[0] = p[1]; }
// after:  struct layer1 { char extra1; int inner1; };
//   struct layer2 { char extra1; struct layer1 inner1; };
//   struct layer3 { char extra1; struct layer2 inner1; };
//   struct layer4 { char extra1; struct layer3 inner1; };
//   __attribute__((noinline)) int unwrap1(struct layer4 whole1) {
//     return whole1.inner1.inner1.inner1.inner1;
//   }
//   int wrap1(int x1) {
//     struct layer4 whole1 = {0};
//     whole1.inner1.inner1.inner1.inner1 = x1;
//     return unwrap1(whole1);
//   }
//   kernel void k(global int *p) { p[0] = wrap1(p[1]); }
#include "mutators/families/growth/chain.hpp"

namespace clstress::growth {

bool deepen_struct_nesting(Mutation& m) {
  const Node* value = m.pick(is_loaded_number);
  if (value == nullptr) return false;
  const std::string inner = m.fresh("inner");
  const std::string extra = m.fresh("extra");
  const bool as_arrays = m.random.chance(0.3);
  // A pointer to the inner type gives a recursive walk over the types two paths at every level.
  const bool with_pointers = m.random.chance(0.3);
  std::string type = value->type->name;
  std::string path;
  std::string text;
  for (int levels = growth_factor(m, 48); levels > 0; --levels) {
    const std::string outer = "struct " + m.fresh("layer");
    text += fmt::format("{} {{ {}{}; {} {}{}; }};\n", outer, with_pointers ? type + " *" : "char ",
                        extra, type, inner, as_arrays ? "[1]" : "");
    path += "." + inner + (as_arrays ? "[0]" : "");
    type = outer;
  }
  const std::string unwrap = m.fresh("unwrap");
  const std::string wrap = m.fresh("wrap");
  const std::string whole = m.fresh("whole");
  text += fmt::format("__attribute__((noinline)) {0} {1}({2} {3}) {{ return {3}{4}; }}\n",
                      value->type->name, unwrap, type, whole, path);
  text += fmt::format("{0} {1}({0} {2}) {{ {3} {4} = {{0}}; {4}{5} = {2}; return {6}({4}); }}",
                      value->type->name, wrap, m.fresh("x"), type, whole, path, unwrap);
  m.declare_above(*value, text);
  m.wrap(*value, wrap + "(", ")");
  return true;
}

}  // namespace clstress::growth
