// Adds a kernel that calls another: twice, in a loop, in a branch or across a barrier.
//
// before: kernel void k(global int *p) { p[0]++; }
// after:  kernel void k(global int *p) { p[0]++; }
//   __kernel void outer1(global int *p) { k(p); k(p); }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool call_kernel_from_kernel(Mutation& m) {
  const Node* kernel = m.pick(Kind::function, [](const Node& node) {
    // The specification leaves it to the implementation what calling a kernel with __local
    // variables does.
    return node.is_kernel && body_of(node) != nullptr && !declares_local_memory(node);
  });
  if (kernel == nullptr || body_of(*kernel)->children.empty()) return false;
  const std::optional<std::string> arguments = forwarded_arguments(*kernel);
  if (!arguments) return false;
  // The same parameters are in scope there as in the new kernel.
  const Node& start = (*body_of(*kernel))[0];
  const std::string call = fmt::format("{}({});", kernel->name, *arguments);
  const std::string counter = m.fresh("pass");
  const std::string passes = uniform_value_of(m, uint_type, start);
  const std::string condition = branch_condition(m, start);
  const std::string body = m.random.pick({
      call + "\n  " + call,
      call + "\n  barrier(CLK_GLOBAL_MEM_FENCE);\n  " + call,
      fmt::format("if ({}) {}", condition, call),
      fmt::format("for (uint {0} = 0; {0} < {1} % 4; {0}++) {2}", counter, passes, call),
  });
  m.insert(kernel->range.end, fmt::format("\n\n__kernel void {}({}) {{\n  {}\n}}", m.fresh("outer"),
                                          m.text(kernel->list_range), body));
  return true;
}

}  // namespace clstress::control_flow
