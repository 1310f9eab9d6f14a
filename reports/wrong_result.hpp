// Describes a wrong result. A Finding that is passed in must have a mismatch.
#pragma once

#include <cstdint>
#include <string>

#include "core/finding.hpp"

namespace clstress {

// Whether it is printf's output that is wrong, and not a value in memory.
inline bool is_wrong_output(const Mismatch& mismatch) { return mismatch.buffer.empty(); }

// For a float of 2, 4 or 8 bytes.
std::uint64_t infinity_bits(std::uint32_t bytes);
bool is_nan(std::uint64_t bits, std::uint32_t bytes);

std::string wrong_place_text(const Finding& finding);  // "out[3]", or "byte 12 of 'out'".
std::string right_value_text(const Finding& finding);  // "between 1 (0x3f800000) and ..., or NaN"
std::string wrong_line_text(const Finding& finding);   // The store's source line; empty if unknown.

// Whole sentences: what the launch should produce and how that is known, and what it does produce.
std::string right_result_text(const Finding& finding);
std::string wrong_result_text(const Finding& finding);

}  // namespace clstress
