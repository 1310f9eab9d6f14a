// Arithmetic, comparisons and conversions. Where SPIR-V leaves only the result undefined, as for a
// wide shift, the launch counts as undefined: compilers make poison of such a value.
#include <algorithm>

#include <fmt/core.h>

#include "spirv/lowering/function_lowering.hpp"

namespace clstress::spirv {
namespace {

struct BinaryRow {
  spv::Op opcode;
  ir::Op op;
  bool is_signed = false;
};

constexpr BinaryRow binary_rows[]{
    {spv::OpIAdd, ir::Op::add},
    {spv::OpFAdd, ir::Op::add},
    {spv::OpISub, ir::Op::subtract},
    {spv::OpFSub, ir::Op::subtract},
    {spv::OpIMul, ir::Op::multiply},
    {spv::OpFMul, ir::Op::multiply},
    {spv::OpUDiv, ir::Op::divide},
    {spv::OpSDiv, ir::Op::divide, true},
    {spv::OpFDiv, ir::Op::divide},
    {spv::OpUMod, ir::Op::remainder},
    {spv::OpSRem, ir::Op::remainder, true},
    {spv::OpShiftLeftLogical, ir::Op::shift_left},
    {spv::OpShiftRightLogical, ir::Op::shift_right},
    {spv::OpShiftRightArithmetic, ir::Op::shift_right, true},
    {spv::OpBitwiseAnd, ir::Op::bit_and},
    {spv::OpLogicalAnd, ir::Op::bit_and},
    {spv::OpBitwiseOr, ir::Op::bit_or},
    {spv::OpLogicalOr, ir::Op::bit_or},
    {spv::OpBitwiseXor, ir::Op::bit_xor},
};

struct ComparisonRow {
  spv::Op opcode;
  unsigned orderings;
  bool is_signed = false;
};

constexpr unsigned differs = ir::less | ir::greater;
constexpr ComparisonRow comparison_rows[]{
    {spv::OpLogicalEqual, ir::equal},
    {spv::OpLogicalNotEqual, differs},
    {spv::OpIEqual, ir::equal},
    {spv::OpINotEqual, differs},
    {spv::OpPtrEqual, ir::equal},
    {spv::OpPtrNotEqual, differs},
    {spv::OpUGreaterThan, ir::greater},
    {spv::OpSGreaterThan, ir::greater, true},
    {spv::OpUGreaterThanEqual, ir::greater | ir::equal},
    {spv::OpSGreaterThanEqual, ir::greater | ir::equal, true},
    {spv::OpULessThan, ir::less},
    {spv::OpSLessThan, ir::less, true},
    {spv::OpULessThanEqual, ir::less | ir::equal},
    {spv::OpSLessThanEqual, ir::less | ir::equal, true},
    {spv::OpFOrdEqual, ir::equal},
    {spv::OpFUnordEqual, ir::equal | ir::unordered},
    {spv::OpFOrdNotEqual, differs},
    {spv::OpFUnordNotEqual, differs | ir::unordered},
    {spv::OpFOrdLessThan, ir::less},
    {spv::OpFUnordLessThan, ir::less | ir::unordered},
    {spv::OpFOrdGreaterThan, ir::greater},
    {spv::OpFUnordGreaterThan, ir::greater | ir::unordered},
    {spv::OpFOrdLessThanEqual, ir::less | ir::equal},
    {spv::OpFUnordLessThanEqual, ir::less | ir::equal | ir::unordered},
    {spv::OpFOrdGreaterThanEqual, ir::greater | ir::equal},
    {spv::OpFUnordGreaterThanEqual, ir::greater | ir::equal | ir::unordered},
    {spv::OpLessOrGreater, differs},
    {spv::OpOrdered, differs | ir::equal},
    {spv::OpUnordered, ir::unordered},
};

constexpr std::pair<spv::Op, const char*> float_tests[]{{spv::OpIsNan, "isnan"},
                                                        {spv::OpIsInf, "isinf"},
                                                        {spv::OpIsFinite, "isfinite"},
                                                        {spv::OpIsNormal, "isnormal"},
                                                        {spv::OpSignBitSet, "signbit"}};

}  // namespace

void FunctionLowering::lower_binary(const Instruction& in, Register result, Op op, bool is_signed) {
  const ir::Type type = register_type(in.type), signed_type = register_type(in.type, true);
  const ir::Operand a = operand(in[0]), b = operand(in[1]);
  const auto apply = [&](Op which, ir::Type as, Register left) {
    return compute({.op = which, .type = as, .a = left, .b = b.at});
  };
  if (op == Op::shift_left || op == Op::shift_right) {
    undefined_if(b.at, number(8ULL * type.bytes, b.type), b.type, ir::greater | ir::equal,
                 "a shift by the width of the type or more");
  }
  emit({.op = op, .type = is_signed ? signed_type : type, .result = result, .a = a.at, .b = b.at});

  if (module_.decoration(in.result, spv::DecorationNoSignedWrap) != nullptr) {
    if (op == Op::shift_left) {
      undefined_if(apply(Op::shift_right, signed_type, result), a.at, type, differs,
                   "a signed overflow");
    } else {
      apply(op, signed_type, a.at);  // The executor checks this itself.
    }
  }
  if (module_.decoration(in.result, spv::DecorationNoUnsignedWrap) == nullptr) return;
  const std::string overflow = "an unsigned overflow under NoUnsignedWrap";
  if (op == Op::multiply) {
    const Register high = fresh(type);
    call_builtin("mul_hi", {a, b}, type, high);
    undefined_if(high, number(0, type), type, differs, overflow);
  } else if (op == Op::shift_left) {
    undefined_if(apply(Op::shift_right, type, result), a.at, type, differs, overflow);
  } else {
    undefined_if(result, a.at, type, op == Op::add ? ir::less : ir::greater, overflow);
  }
}

bool FunctionLowering::lower_arithmetic(const Instruction& in, Register result) {
  if (const auto* row = std::ranges::find(binary_rows, in.op, &BinaryRow::opcode);
      row != std::end(binary_rows)) {
    lower_binary(in, result, row->op, row->is_signed);
    return true;
  }
  if (in.type == 0) return false;
  const ir::Type type = register_type(in.type);
  const auto combine = [&](Op op, Register a, Register b) {
    emit({.op = op, .type = type, .result = result, .a = a, .b = b});
  };
  switch (in.op) {
    case spv::OpSNegate:
    case spv::OpFNegate: {
      if (module_.decoration(in.result, spv::DecorationNoUnsignedWrap) != nullptr) return false;
      const bool is_checked = module_.decoration(in.result, spv::DecorationNoSignedWrap) != nullptr;
      emit({.op = Op::negate,
            .type = register_type(in.type, is_checked),
            .result = result,
            .a = value(in[0])});
      break;
    }
    case spv::OpNot:
    case spv::OpLogicalNot: {
      const Register ones = number(in.op == spv::OpNot ? ~0ULL >> (64 - 8 * type.bytes) : 1, type);
      combine(Op::bit_xor, value(in[0]), ones);
      break;
    }
    case spv::OpVectorTimesScalar: {
      const Register factor = compute({.op = Op::splat, .type = type, .a = value(in[1])});
      combine(Op::multiply, value(in[0]), factor);
      break;
    }
    case spv::OpAny:
    case spv::OpAll: {
      const ir::Operand lanes = operand(in[0]);
      move(result, lanes.at, 1);
      for (unsigned i = 1; i < lanes.type.lanes; ++i) {
        combine(in.op == spv::OpAny ? Op::bit_or : Op::bit_and, result, lanes.at + i);
      }
      break;
    }
    case spv::OpFRem: call_builtin("fmod", {operand(in[0]), operand(in[1])}, type, result); break;
    case spv::OpDot: call_builtin("dot", {operand(in[0]), operand(in[1])}, type, result); break;
    case spv::OpBitCount: call_builtin("popcount", {operand(in[0])}, type, result); break;
    default: return lower_comparison(in, result) || lower_conversion(in, result);
  }
  return true;
}

// The pointer that an integer is the whole address of, or the integer itself if it is 0, which is a
// null pointer's. Else 0.
Id FunctionLowering::pointer_behind(Id integer) const {
  const Instruction& in = module_[integer];
  if (module_[in.type].op != spv::OpTypeInt || module_[in.type][0] != 8 * module_.address_bytes())
    return 0;
  if (in.op == spv::OpConvertPtrToU) return in[0];
  if (in.op == spv::OpSpecConstantOp && in[0] == spv::OpConvertPtrToU) return in[1];
  return constant_value(module_, integer) == 0 ? integer : 0;
}

bool FunctionLowering::lower_comparison(const Instruction& in, Register result) {
  if (const auto* row = std::ranges::find(comparison_rows, in.op, &ComparisonRow::opcode);
      row != std::end(comparison_rows)) {
    // Before version 1.4, pointers are compared as integers.
    const Id left = pointer_behind(in[0]), right = pointer_behind(in[1]);
    if (left != 0 && right != 0 && !row->is_signed) {
      const Register first = value(left);
      compare(result, first, value(right), pointer_type(), row->orderings);
      return true;
    }
    const ir::Operand a = operand(in[0], row->is_signed);
    compare(result, a.at, value(in[1]), a.type, row->orderings);
    return true;
  }
  for (const auto& [opcode, name] : float_tests) {
    if (opcode != in.op) continue;
    constexpr ir::Type int_type{ir::Kind::signed_integer, 4, 1};
    const ir::Operand tested = operand(in[0]);
    const Register holds = fresh(int_type), zero = number(0, int_type);
    for (unsigned i = 0; i < tested.type.lanes; ++i) {
      call_builtin(name, {{tested.at + i, tested.type.lane()}}, int_type, holds);
      compare(result + i, holds, zero, int_type, differs);
    }
    return true;
  }
  return false;
}

void FunctionLowering::convert(const Instruction& in, Register result, bool from_signed,
                               bool to_signed) {
  constexpr std::array roundings{"_rte", "_rtz", "_rtp", "_rtn"};
  const ir::Operand from = operand(in[0], from_signed);
  const ir::Type type = register_type(in.type, to_signed);
  const Instruction* rounding = module_.decoration(in.result, spv::DecorationFPRoundingMode);
  const bool saturates =
      in.op == spv::OpSatConvertSToU || in.op == spv::OpSatConvertUToS ||
      module_.decoration(in.result, spv::DecorationSaturatedConversion) != nullptr;
  if (rounding == nullptr && !saturates) {
    return emit(
        {.op = Op::convert, .type = type, .from = from.type, .result = result, .a = from.at});
  }
  call_builtin(
      fmt::format("convert_{}{}{}{}", scalar_name(lane_type(module_, in.type), to_signed),
                  type.lanes > 1 ? std::to_string(type.lanes) : "", saturates ? "_sat" : "",
                  rounding != nullptr ? roundings.at((*rounding)[2]) : ""),
      {from}, type, result);
}

bool FunctionLowering::lower_conversion(const Instruction& in, Register result) {
  switch (in.op) {
    case spv::OpConvertFToU:
    case spv::OpConvertUToF:
    case spv::OpUConvert:
    case spv::OpFConvert:
    case spv::OpConvertPtrToU:
    case spv::OpConvertUToPtr: convert(in, result, false, false); break;
    case spv::OpConvertFToS:
    case spv::OpSatConvertUToS: convert(in, result, false, true); break;
    case spv::OpConvertSToF:
    case spv::OpSatConvertSToU: convert(in, result, true, false); break;
    case spv::OpSConvert: convert(in, result, true, true); break;
    case spv::OpBitcast: {
      const ir::Operand from = operand(in[0]);
      const ir::Type type = register_type(in.type);
      if (from.type.kind == ir::Kind::pointer && type.kind == ir::Kind::pointer) {
        emit({.op = Op::cast_pointer,
              .type = type,
              .result = result,
              .a = from.at,
              .n = static_cast<std::uint64_t>(ir::Space::generic)});
      } else if (from.type.lanes == type.lanes) {
        emit({.op = Op::reinterpret,
              .type = type,
              .from = from.type,
              .result = result,
              .a = from.at});
      } else {
        // Unlike as_type, this is defined: the first lane has the lowest bits.
        const Register bytes = new_variable("", layout_of(module_, module_[in[0]].type));
        store(bytes, from.at, module_[in[0]].type, 1);
        load(result, bytes, in.type, 1);
      }
      break;
    }
    default: return false;
  }
  return true;
}

}  // namespace clstress::spirv
