#include "core/image.hpp"

namespace clstress {

std::uint32_t opencl_code(ChannelOrder order) {
  constexpr std::array<std::uint32_t, 11> codes{0x10b0, 0x10b1, 0x10b2, 0x10b3, 0x10b5, 0x10b6,
                                                0x10b7, 0x10c3, 0x10b8, 0x10b9, 0x10bd};
  return codes.at(static_cast<std::size_t>(order));
}

// Three packed types lie between the normalised ones and the rest.
std::uint32_t opencl_code(ChannelType type) {
  return (type <= ChannelType::unorm_int16 ? 0x10d0 : 0x10d3) + static_cast<std::uint32_t>(type);
}

std::uint32_t opencl_code(Addressing addressing) {
  return 0x1130 + static_cast<std::uint32_t>(addressing);
}

std::string_view ImageLayout::lanes() const {
  constexpr std::array lanes_by_order{"x",    "w",    "xy", "xw", "xyzw", "zyxw",
                                      "wxyz", "wzyx", "x",  "x",  "x"};
  return lanes_by_order.at(static_cast<std::size_t>(order));
}

ScalarField ImageLayout::channel() const {
  const std::string_view name = name_of(type);
  if (type >= ChannelType::half_float) {
    return {0, type == ChannelType::half_float ? 2U : 4U, ScalarKind::floating};
  }
  return {0,
          name.ends_with("32")   ? 4U
          : name.ends_with("16") ? 2U
                                 : 1U,
          name.starts_with('s') ? ScalarKind::signed_integer : ScalarKind::unsigned_integer};
}

}  // namespace clstress
