// Asks for a loop to be unrolled fully, by a factor or not at all.
//
// before: kernel void k(global int *p) { while (p[0]) p[0]--; }
// after:  kernel void k(global int *p) { {
//   #pragma unroll
//   while (p[0]) p[0]--; } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool unroll_hint(Mutation& m) {
  const Node* loop = pick_loop(m);
  if (loop == nullptr) return false;
  const std::string factor = m.one_of({"", "1", "2", "3", "4", "7", "8", "16", "31", "64", "256"});
  const std::string hint = m.version() >= 200 && m.random.chance(0.7)
                               ? fmt::format("__attribute__((opencl_unroll_hint{}))",
                                             factor.empty() ? "" : "(" + factor + ")")
                               : "#pragma unroll " + factor;
  m.wrap(*loop, "{\n" + hint + "\n", "\n}");
  return true;
}

}  // namespace clstress::control_flow
