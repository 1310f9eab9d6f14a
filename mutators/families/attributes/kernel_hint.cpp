// Gives a kernel a hint of its vector type or work-group size.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  __attribute__((vec_type_hint(float3))) kernel void k(global int *p) { *p = 1; }
#include "core/text.hpp"
#include "mutators/synthesis.hpp"

namespace clstress::attributes {

bool kernel_hint(Mutation& m) {
  const Node* kernel = m.pick(is_entry_kernel);
  if (kernel == nullptr) return false;
  const bool of_type = m.random.chance(0.6);
  const std::string name = of_type ? "vec_type_hint" : "work_group_size_hint";
  if (contains(m.text(*kernel), name)) return false;
  std::vector<std::string> arguments;
  if (of_type) {
    // Not double: enabling it can change the type of the program's constants.
    const Numeric element = m.random.chance(0.3) ? float_type : any_integer(m);
    arguments.push_back(element.with_width(m.random.pick({1U, 2U, 3U, 4U, 8U, 16U})).name());
  } else {
    while (arguments.size() < 3)
      arguments.push_back(m.one_of({"1", "1", "2", "3", "16", "64", "1024"}));
  }
  m.insert(kernel->range.begin,
           fmt::format("__attribute__(({}({})))\n", name, join(arguments, ", ")));
  return true;
}

}  // namespace clstress::attributes
