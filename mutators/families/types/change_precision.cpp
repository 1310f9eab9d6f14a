// Does one arithmetic operation in another type, half and double among them.
//
// before: kernel void k(global float *p, float x) { *p = x * x; }
// after:  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
//   kernel void k(global float *p, float x) { *p = ((float)(((half)x) * ((half)x))); }
#include "mutators/operands.hpp"

namespace clstress::types {

bool change_precision(Mutation& m) {
  const Node* operation = m.pick(Kind::binary, [](const Node& node) {
    const bool is_arithmetic =
        node.name == "+" || node.name == "-" || node.name == "*" || node.name == "/";
    return is_arithmetic && is_replaceable_value(node) &&
           std::ranges::all_of(node.children, [](const Node* side) {
             return side->editable && numeric_of(*side->type);
           });
  });
  if (operation == nullptr) return false;
  const Numeric before = numeric_type(*operation);
  Numeric now{ScalarKind::floating, m.random.pick({16U, 64U}), before.width};
  if (m.random.chance(0.3) || !enable_type(m, now)) now = any_scalar(m).with_width(before.width);
  if (now == before) return false;
  const auto side = [&](std::size_t index) {
    return convert(m.text((*operation)[index]), *numeric_of(*(*operation)[index].type), now);
  };
  m.replace(*operation,
            convert(fmt::format("{} {} {}", side(0), operation->name, side(1)), now, before));
  return true;
}

}  // namespace clstress::types
