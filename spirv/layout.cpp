#include "spirv/layout.hpp"

#include <algorithm>
#include <bit>

namespace clstress::spirv {
namespace {

// Sizes stop growing here, so that they cannot overflow.
constexpr std::uint64_t most_object_bytes = 1ULL << 31;

std::uint64_t rounded_up(std::uint64_t bytes, std::uint32_t alignment) {
  return (bytes + alignment - 1) / alignment * alignment;
}

Layout aligned_to_size(std::uint64_t bytes) {
  return {bytes, static_cast<std::uint32_t>(std::bit_ceil(bytes))};
}

Layout struct_layout(const Module& module, const Instruction& type) {
  const bool is_packed = module.decoration(type.result, spv::DecorationCPacked) != nullptr;
  Layout whole;
  for (std::size_t i = 0; i < type.size(); ++i) {
    const Layout member = layout_of(module, type[i]);
    const std::uint32_t alignment = is_packed ? 1 : member.alignment;
    whole.offsets.push_back(rounded_up(whole.bytes, alignment));
    whole.bytes = whole.offsets.back() + member.bytes;
    whole.alignment = std::max(whole.alignment, alignment);
  }
  whole.bytes = std::min(rounded_up(whole.bytes, whole.alignment), most_object_bytes);
  return whole;
}

void append_parts(const Module& module, Part whole, std::size_t most, std::vector<Part>& parts) {
  const Instruction& type = module[whole.type];
  if (type.op != spv::OpTypeStruct && type.op != spv::OpTypeArray) return parts.push_back(whole);
  const Layout layout = layout_of(module, type.op == spv::OpTypeArray ? type[0] : whole.type);
  const std::uint64_t count = std::min<std::uint64_t>(count_members(module, whole.type), most);
  for (std::uint64_t i = 0; i < count && parts.size() < most; ++i) {
    const std::uint64_t offset = type.op == spv::OpTypeArray ? i * layout.bytes : layout.offsets[i];
    append_parts(module, {whole.offset + offset, member_type(module, whole.type, i)}, most, parts);
  }
}

}  // namespace

Layout layout_of(const Module& module, Id type) {
  const Instruction& defined = module[type];
  switch (defined.op) {
    case spv::OpTypeBool: return aligned_to_size(1);
    case spv::OpTypeInt:
    case spv::OpTypeFloat: return aligned_to_size((defined[0] + 7) / 8);
    case spv::OpTypeVector:
      return aligned_to_size(layout_of(module, defined[0]).bytes * std::bit_ceil(defined[1]));
    case spv::OpTypeArray: {
      const Layout element = layout_of(module, defined[0]);
      const std::uint64_t count = std::min(count_members(module, type), most_object_bytes);
      return {std::min(element.bytes * count, most_object_bytes), element.alignment};
    }
    case spv::OpTypeStruct: return struct_layout(module, defined);
    case spv::OpTypeVoid:
    case spv::OpTypeOpaque:
    case spv::OpTypeRuntimeArray:
    case spv::OpTypeFunction: return {};
    default: return aligned_to_size(module.address_bytes());  // Pointers and handles.
  }
}

std::optional<std::uint64_t> constant_value(const Module& module, Id id) {
  const Instruction& constant = module[id];
  if (constant.op == spv::OpConstantNull) return 0;
  if (constant.op != spv::OpConstant && constant.op != spv::OpSpecConstant) return std::nullopt;
  return constant.number(0);
}

std::uint64_t count_members(const Module& module, Id type) {
  const Instruction& defined = module[type];
  if (defined.op == spv::OpTypeArray) return constant_value(module, defined[1]).value_or(0);
  if (defined.op == spv::OpTypeVector) return defined[1];
  return defined.op == spv::OpTypeStruct ? defined.size() : 0;
}

Id member_type(const Module& module, Id type, std::uint64_t index) {
  return module[type][module[type].op == spv::OpTypeStruct ? index : 0];
}

std::vector<Part> parts_of(const Module& module, Id type, std::size_t most) {
  std::vector<Part> parts;
  append_parts(module, {0, type}, most, parts);
  return parts;
}

const Instruction& lane_type(const Module& module, Id type) {
  return module[module[type].op == spv::OpTypeVector ? module[type][0] : type];
}

std::string scalar_name(const Instruction& type, bool is_signed) {
  const std::uint32_t bits = type[0];
  if (type.op == spv::OpTypeFloat) return bits == 16 ? "half" : bits == 32 ? "float" : "double";
  const std::string name = bits == 8 ? "char" : bits == 16 ? "short" : bits == 32 ? "int" : "long";
  return is_signed ? name : "u" + name;
}

}  // namespace clstress::spirv
