// Asks Clang to vectorise, interleave or distribute a loop.
//
// before: kernel void k(global int *p) { while (*p) p++; }
// after:  kernel void k(global int *p) { {
//   #pragma clang loop vectorize(enable)
//   while (*p) p++; } }
#include "mutators/mutation.hpp"

namespace clstress::attributes {

bool loop_transformation_pragma(Mutation& m) {
  const Node* loop = m.pick_place([](const Node& node) { return node.is_loop(); });
  if (loop == nullptr) return false;
  const int factor = 1 << m.random.between(1, 4);
  const std::string request =
      m.one_of({"vectorize(enable)", "vectorize(assume_safety)", "vectorize_width({})",
                "interleave_count({})", "vectorize_width({}) vectorize_predicate(enable)",
                "distribute(enable)", "pipeline_initiation_interval({})"});
  m.wrap(*loop, "{\n#pragma clang loop " + fmt::format(fmt::runtime(request), factor) + "\n",
         "\n}");
  return true;
}

}  // namespace clstress::attributes
