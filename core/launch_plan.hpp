// The sizes and bytes of one launch. The worker and repro.c both follow it, so they agree.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/kernel_signature.hpp"
#include "core/test_case.hpp"

namespace clstress {

// By default images are RGBA with 32-bit channels (depth images: one float), filled like buffers.
// Samplers use unnormalised coordinates, take the nearest texel, and clamp to the edge; one that is
// given any value clamps to the border colour.
constexpr std::uint64_t image_side = 16;
constexpr std::uint64_t image_layers = 4;  // Depth, or array size.
constexpr std::uint64_t pipe_packets = 64;

inline bool is_buffer(const KernelArgument& argument) {
  return argument.kind == ArgumentKind::global || argument.kind == ArgumentKind::constant;
}
// Whether the host fills the argument's memory and can read it back.
inline bool is_buffer_or_image(const KernelArgument& argument) {
  return is_buffer(argument) || argument.kind == ArgumentKind::image;
}

struct ArgumentPlan {
  KernelArgument argument;
  std::uint64_t bytes = 0;  // Of the value, buffer, image or local array.
  std::string pattern;      // Repeated to fill a value, buffer or image; empty for zeros.
  // The expected first bytes of a buffer or image after the launch; empty if the user gave none.
  // They end with the last scalar given. Padding is zero here and must not be compared.
  std::string expected;
  double tolerance = 0;  // For the floats of `expected`, in ULP.
  ImageLayout image;
  Sampler sampler;
  std::optional<std::uint32_t> same_as;  // The earlier argument whose buffer this one gets.
  bool is_null = false;                  // Then it has no bytes.

  // The scalars that `values` and `expect` list. For an image, that is one stored channel.
  KernelArgument element() const;
};

struct LaunchPlan {
  std::string kernel;
  std::vector<std::uint64_t> global;
  std::vector<std::uint64_t> local;   // As many as `global`, or none to let the driver choose.
  std::vector<std::uint64_t> offset;  // As many as `global`, or none.
  std::vector<ArgumentPlan> arguments;
  std::optional<Load> load;

  // Of the global and constant buffers of all its launches.
  std::uint64_t buffer_bytes() const {
    std::uint64_t bytes = 0;
    for (const ArgumentPlan& planned : arguments) {
      if (is_buffer(planned.argument) && !planned.same_as) bytes += planned.bytes;
    }
    return bytes * load.value_or(Load{}).launches();
  }
};

// By default: one work-group of 4 items or of the required size; every scalar 1; zero-filled
// buffers of 1 MiB (constant: 16 KiB, local: 4 KiB), or more where the elements or items need it.
LaunchPlan plan_launch(const KernelSignature& kernel, const Launch& launch);

// Throws an Error that names the first setting of `launch` that these kernels would ignore or
// cannot take, such as an argument that none of them has. Call it for a user's case only:
// reduction and mutation may leave the values of a removed argument in a stored one.
void check_launch(const std::vector<KernelSignature>& kernels, const Launch& launch);

}  // namespace clstress
