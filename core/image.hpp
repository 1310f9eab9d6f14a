// The format and size of an image argument, and the settings of a sampler.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/kernel_signature.hpp"
#include "core/names.hpp"

namespace clstress {

// The names of these three are OpenCL's, in lower case and without their prefix.
enum class ChannelOrder { r, a, rg, ra, rgba, bgra, argb, abgr, intensity, luminance, depth };
constexpr auto names_of(ChannelOrder /*tag*/) {
  return std::array{"r",    "a",    "rg",        "ra",        "rgba", "bgra",
                    "argb", "abgr", "intensity", "luminance", "depth"};
}

enum class ChannelType {
  snorm_int8,
  snorm_int16,
  unorm_int8,
  unorm_int16,
  signed_int8,
  signed_int16,
  signed_int32,
  unsigned_int8,
  unsigned_int16,
  unsigned_int32,
  half_float,
  float_,
};
constexpr auto names_of(ChannelType /*tag*/) {
  return std::array{"snorm_int8",     "snorm_int16",    "unorm_int8",   "unorm_int16",
                    "signed_int8",    "signed_int16",   "signed_int32", "unsigned_int8",
                    "unsigned_int16", "unsigned_int32", "half_float",   "float"};
}

enum class Addressing { none, clamp_to_edge, clamp, repeat, mirrored_repeat };
constexpr auto names_of(Addressing /*tag*/) {
  return std::array{"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"};
}

// The values of CL_RGBA, CL_FLOAT, CL_ADDRESS_CLAMP and the like.
std::uint32_t opencl_code(ChannelOrder order);
std::uint32_t opencl_code(ChannelType type);
std::uint32_t opencl_code(Addressing addressing);

template <Named Enum>
std::optional<Enum> from_opencl_code(std::uint64_t code) {
  for (std::size_t i = 0; i < names_of(Enum{}).size(); ++i) {
    if (opencl_code(static_cast<Enum>(i)) == code) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

constexpr std::uint64_t most_image_bytes = 1 << 30;

// Texels are stored in order, with no padding between rows or layers.
struct ImageLayout {
  ChannelOrder order = ChannelOrder::rgba;
  ChannelType type = ChannelType::float_;
  // As clEnqueueReadImage takes it: an array's size follows its last dimension.
  std::array<std::uint64_t, 3> size{1, 1, 1};

  // The lane of a colour that each stored channel holds, such as "zyxw" for BGRA.
  std::string_view lanes() const;
  // One channel as it is stored. That of a normalised type is an integer.
  ScalarField channel() const;
  bool is_normalised() const { return type <= ChannelType::unorm_int16; }
  std::uint64_t texel_bytes() const { return channel().bytes * lanes().size(); }
  std::uint64_t bytes() const { return size[0] * size[1] * size[2] * texel_bytes(); }

  bool operator==(const ImageLayout&) const = default;
};

struct Sampler {
  bool normalized = false;  // Its coordinates.
  Addressing addressing = Addressing::clamp_to_edge;
  bool linear = false;  // Its filter; otherwise the nearest texel is taken.

  bool operator==(const Sampler&) const = default;
};

}  // namespace clstress
