// Types, constants, and the instructions that only rearrange scalars.
#include <fmt/core.h>

#include "spirv/lowering/function_lowering.hpp"

namespace clstress::spirv {
namespace {

constexpr std::size_t most_scalars = UINT8_MAX;

// Such a value is made anew wherever it is used.
bool is_module_constant(const Instruction& in) {
  return (in.op >= spv::OpConstantTrue && in.op <= spv::OpSpecConstantOp) || in.op == spv::OpUndef;
}

}  // namespace

ir::Type FunctionLowering::pointer_type() const {
  return {ir::Kind::pointer, static_cast<std::uint8_t>(module_.address_bytes()), 1};
}

std::vector<ir::Type> FunctionLowering::scalars_of(Id type) const {
  std::vector<ir::Type> scalars;
  if (module_[type].op == spv::OpTypeVoid) return scalars;
  for (const Part& part : parts_of(module_, type, most_scalars + 1)) {
    const Instruction& lane = lane_type(module_, part.type);
    const std::uint64_t lanes = std::max<std::uint64_t>(count_members(module_, part.type), 1);
    ir::Type scalar = pointer_type();
    switch (lane.op) {
      case spv::OpTypeBool: scalar = bool_type; break;
      case spv::OpTypeInt:
      case spv::OpTypeFloat:
        if (lane[0] != 8 && lane[0] != 16 && lane[0] != 32 && lane[0] != 64) {
          throw Unsupported{fmt::format("a number of {} bits", lane[0])};
        }
        scalar = {lane.op == spv::OpTypeInt ? ir::Kind::unsigned_integer : ir::Kind::floating,
                  static_cast<std::uint8_t>(lane[0] / 8), 1};
        break;
      case spv::OpTypeSampler: scalar = uint_type; break;
      case spv::OpTypeSampledImage:
        scalars.push_back(pointer_type());
        scalar = uint_type;
        break;
      case spv::OpTypeImage:
      case spv::OpTypePointer: break;
      default: throw Unsupported{"a value of " + lane.name()};
    }
    if (lanes > 16) throw Unsupported{"a vector of more than 16 lanes"};
    scalars.insert(scalars.end(), lanes, scalar);
  }
  if (scalars.size() > most_scalars) {
    throw Unsupported{fmt::format("a value of more than {} scalars", most_scalars)};
  }
  return scalars;
}

ir::Type FunctionLowering::register_type(Id type, bool is_signed) const {
  const std::vector<ir::Type> scalars = scalars_of(type);
  ir::Type whole = scalars.empty() ? ir::Type{} : scalars.front();
  whole.lanes = static_cast<std::uint8_t>(scalars.size());
  if (is_signed && lane_type(module_, type).op == spv::OpTypeInt) {
    whole.kind = ir::Kind::signed_integer;
  }
  return whole;
}

ir::Register FunctionLowering::registers_for(Id type) {
  const auto first = static_cast<Register>(function_.registers.size());
  for (const ir::Type scalar : scalars_of(type)) fresh(scalar);
  return first;
}

ir::Register FunctionLowering::value(Id id) {
  const Instruction& in = module_[id];
  if (is_module_constant(in)) {
    const Register result = registers_for(in.type);
    lower_instruction(in, result);
    return result;
  }
  if (in.op == spv::OpVariable && in[0] != spv::StorageClassFunction) {
    const Instruction* builtin = module_.decoration(id, spv::DecorationBuiltIn);
    if (builtin != nullptr) return builtin_variable(in, *builtin);
    if (!owner_.variables.contains(id)) throw Unsupported{"the variable " + in.text};
    return compute({.op = Op::static_address, .type = pointer_type(), .n = owner_.variables[id]});
  }
  if (in.op == spv::OpFunction || in.type == 0 || in.op > spv::OpPtrDiff) {
    throw Unsupported{"a use of " + in.name()};
  }
  if (!registers_.contains(id)) registers_.emplace(id, registers_for(in.type));
  return registers_[id];
}

ir::Operand FunctionLowering::operand(Id id, bool is_signed) {
  ir::Operand made{value(id), register_type(module_[id].type, is_signed)};
  if (const Instruction& type = module_.type_of(id); type.op == spv::OpTypePointer) {
    const spv::Op pointee = lane_type(module_, type[1]).op;
    if (pointee == spv::OpTypeInt || pointee == spv::OpTypeFloat) {
      made.pointee = register_type(type[1], is_signed);
    }
  }
  return made;
}

std::uint64_t FunctionLowering::known_number(Id id) const {
  const std::optional<std::uint64_t> known = constant_value(module_, id);
  if (!known) throw Unsupported{"a size, scope or memory order that is not a constant"};
  return *known;
}

// Where the part that the instruction's indices select begins, in a value of this type.
unsigned FunctionLowering::first_scalar(Id type, const Instruction& in,
                                        std::size_t first_index) const {
  unsigned first = 0;
  for (std::size_t i = first_index; i < in.size(); ++i) {
    for (std::uint32_t member = 0; member < in[i]; ++member) {
      first += register_type(member_type(module_, type, member)).lanes;
    }
    type = member_type(module_, type, in[i]);
  }
  return first;
}

bool FunctionLowering::lower_value(const Instruction& in, Register result) {
  if (in.type == 0) return false;
  const ir::Type type = register_type(in.type);
  const auto fill = [&](Op op, std::uint64_t bits) {
    emit({.op = op, .type = type, .result = result, .n = bits});
  };
  switch (in.op) {
    case spv::OpUndef: fill(Op::unset, 0); break;
    case spv::OpConstantNull:
    case spv::OpConstantFalse:
    case spv::OpSpecConstantFalse: fill(Op::constant, 0); break;
    case spv::OpConstantTrue:
    case spv::OpSpecConstantTrue: fill(Op::constant, 1); break;
    case spv::OpConstant:
    case spv::OpSpecConstant: fill(Op::constant, in.number(0)); break;
    // As OpenCL C's CLK_ADDRESS_*, CLK_NORMALIZED_COORDS_* and CLK_FILTER_*.
    case spv::OpConstantSampler: fill(Op::constant, in[0] << 1 | in[1] | (in[2] + 1) << 4); break;
    case spv::OpSpecConstantOp:
      lower_instruction({static_cast<spv::Op>(in[0]),
                         in.type,
                         in.result,
                         {in.operands.begin() + 1, in.operands.end()}},
                        result);
      break;
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite:
    case spv::OpCompositeConstruct:
    case spv::OpSampledImage:
    case spv::OpCopyObject:
      for (std::size_t i = 0; i < in.size(); ++i) {
        const ir::Operand part = operand(in[i]);
        move(result, part.at, part.type.lanes);
        result += part.type.lanes;
      }
      break;
    case spv::OpCompositeExtract:
      move(result, value(in[0]) + first_scalar(module_[in[0]].type, in, 1), type.lanes);
      break;
    case spv::OpCompositeInsert: {
      const ir::Operand part = operand(in[0]);
      move(result, value(in[1]), type.lanes);
      move(result + first_scalar(in.type, in, 2), part.at, part.type.lanes);
      break;
    }
    case spv::OpVectorShuffle: {
      const ir::Operand first = operand(in[0]), second = operand(in[1]);
      fill(Op::unset, 0);
      for (unsigned i = 0; i < type.lanes; ++i) {
        const std::uint32_t lane = in[2 + i];
        if (lane == UINT32_MAX) continue;
        move(result + i,
             lane < first.type.lanes ? first.at + lane : second.at + lane - first.type.lanes, 1);
      }
      break;
    }
    case spv::OpSelect: {
      const ir::Operand condition = operand(in[0]);
      const Register mask = compute({.op = Op::negate, .type = condition.type, .a = condition.at});
      const Register if_true = value(in[1]), if_false = value(in[2]);
      for (unsigned i = 0; i < type.lanes; ++i) {
        emit({.op = Op::select,
              .type = function_.registers[result + i],
              .from = bool_type,
              .result = result + i,
              .a = mask + (condition.type.lanes > 1 ? i : 0),
              .b = if_true + i,
              .c = if_false + i});
      }
      break;
    }
    default: return false;
  }
  return true;
}

}  // namespace clstress::spirv
