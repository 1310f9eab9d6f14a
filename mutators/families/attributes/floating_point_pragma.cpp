// Allows or forbids contraction or reassociation in a block that computes with floats.
//
// before: kernel void k(global float *p) { *p = *p * 2.0f + 1.0f; }
// after:  kernel void k(global float *p) {
//   #pragma OPENCL FP_CONTRACT OFF
//   *p = *p * 2.0f + 1.0f; }
#include "mutators/mutation.hpp"

namespace clstress::attributes {

bool floating_point_pragma(Mutation& m) {
  const Node* block = m.pick(Kind::block, [](const Node& node) {
    return any_within(node, [](const Node& inner) {
      const std::optional<Numeric> type =
          inner.kind == Kind::binary ? numeric_of(*inner.type) : std::nullopt;
      return type && type->is_float();
    });
  });
  if (block == nullptr) return false;
  const std::string pragma =
      m.one_of({"OPENCL FP_CONTRACT ON", "OPENCL FP_CONTRACT OFF", "OPENCL FP_CONTRACT DEFAULT",
                "clang fp contract(fast)", "clang fp reassociate(on)"});
  m.insert(block->list_range.begin, "\n#pragma " + pragma + "\n");
  return true;
}

}  // namespace clstress::attributes
