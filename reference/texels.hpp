// Converts between the channels that an image stores and the colours that a kernel sees.
#pragma once

#include <array>

#include "core/image.hpp"
#include "reference/scalar_operations.hpp"

namespace clstress::reference {

ir::Type stored_type(const ImageLayout& layout);
// Reading or writing the image with any other type has no fixed result.
ir::Type colour_type(const ImageLayout& layout);

std::array<Value, 4> colour_of(const std::array<Value, 4>& channels, const ImageLayout& layout,
                               const FloatRules& rules);
// `colour` has the lanes of colour_type().
std::array<Value, 4> channels_of(const Value* colour, const ImageLayout& layout,
                                 const FloatRules& rules);

}  // namespace clstress::reference
