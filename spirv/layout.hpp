// How a module's types lie in memory, which is as in OpenCL C.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "spirv/module.hpp"

namespace clstress::spirv {

struct Layout {
  std::uint64_t bytes = 0;  // 0 for void, and for other types that have no size.
  std::uint32_t alignment = 1;
  std::vector<std::uint64_t> offsets;  // Of a struct's members.
};
Layout layout_of(const Module& module, Id type);

// Of an integer constant. A specialisation constant has its default.
std::optional<std::uint64_t> constant_value(const Module& module, Id id);

// A struct's members, or an array's or a vector's elements; 0 for any other type.
std::uint64_t count_members(const Module& module, Id type);
Id member_type(const Module& module, Id type, std::uint64_t index);

// A part of a value that is not a struct or an array.
struct Part {
  std::uint64_t offset = 0;
  Id type = 0;
};
// The first `most` of them, in order.
std::vector<Part> parts_of(const Module& module, Id type, std::size_t most);

// The type of each of a vector's lanes, or else the type itself.
const Instruction& lane_type(const Module& module, Id type);
// "int", "uchar" or "float", for an integer or floating-point type.
std::string scalar_name(const Instruction& type, bool is_signed);

}  // namespace clstress::spirv
