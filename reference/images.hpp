// The images and samplers that a launch gets, as core/launch_plan.hpp describes them.
#pragma once

#include "reference/run.hpp"

namespace clstress::reference {

struct ImageShape {
  explicit ImageShape(const ArgumentPlan& image);

  std::uint64_t bytes() const { return volume(sides) * texel.bytes * texel.lanes; }

  unsigned dimensions = 1;  // An array's index follows them.
  bool is_array = false;
  Sizes sides;
  ImageLayout layout;
  ir::Type texel;  // As it is stored.
};

// The bits of the same sampler in the source.
std::uint64_t sampler_bits(const Sampler& sampler);

}  // namespace clstress::reference
