// Variables, pointers, loads and stores.
#include "spirv/lowering/function_lowering.hpp"

namespace clstress::spirv {
namespace {

bool is_access_chain(spv::Op op) {
  return op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain ||
         op == spv::OpPtrAccessChain || op == spv::OpInBoundsPtrAccessChain;
}

constexpr ir::Type offset_type{ir::Kind::signed_integer, 8, 1};

}  // namespace

std::string name_for(const Module& module, Id variable) {
  const std::string name = module.name_of(variable);
  return name.empty() ? "%" + std::to_string(variable) : name;
}

ir::Space space_of(std::uint32_t storage_class) {
  switch (storage_class) {
    case spv::StorageClassCrossWorkgroup: return ir::Space::global;
    case spv::StorageClassWorkgroup: return ir::Space::local;
    case spv::StorageClassUniformConstant: return ir::Space::constant;
    case spv::StorageClassGeneric: return ir::Space::generic;
    default: return ir::Space::private_;
  }
}

ir::Register FunctionLowering::new_variable(const std::string& name, const Layout& layout) {
  function_.variables.push_back(
      {.name = name, .bytes = layout.bytes, .alignment = layout.alignment});
  return compute({.op = Op::address, .type = pointer_type(), .n = function_.variables.size() - 1});
}

ir::Register FunctionLowering::advanced(Register pointer, ir::Operand count, std::uint64_t stride) {
  return compute({.op = Op::advance,
                  .type = pointer_type(),
                  .from = count.type,
                  .a = pointer,
                  .b = count.at,
                  .n = stride});
}

// Through an integer, so that a pointer that leaves its object is left open, and is not undefined.
ir::Register FunctionLowering::offset_freely(Register pointer, ir::Operand count,
                                             std::uint64_t stride) {
  const ir::Type address{ir::Kind::unsigned_integer, pointer_type().bytes, 1};
  const auto converted = [&](Register from, ir::Type from_type, ir::Type to) {
    return compute({.op = Op::convert, .type = to, .from = from_type, .a = from});
  };
  const Register bytes = compute({.op = Op::multiply,
                                  .type = address,
                                  .a = converted(count.at, count.type, address),
                                  .b = number(stride, address)});
  const Register sum = compute({.op = Op::add,
                                .type = address,
                                .a = converted(pointer, pointer_type(), address),
                                .b = bytes});
  return converted(sum, address, pointer_type());
}

// An index must stay inside its own array, as drivers may assume.
ir::Register FunctionLowering::follow_chain(const Instruction& in) {
  Register pointer = value(in[0]);
  Id type = module_.type_of(in[0])[1];
  std::size_t next = 1;
  if (in.op == spv::OpPtrAccessChain) {
    pointer = offset_freely(pointer, operand(in[next++], true), layout_of(module_, type).bytes);
  } else if (in.op == spv::OpInBoundsPtrAccessChain) {
    pointer = advanced(pointer, operand(in[next++], true), layout_of(module_, type).bytes);
  }
  for (; next < in.size(); ++next) {
    const Layout whole = layout_of(module_, type);
    if (module_[type].op == spv::OpTypeStruct) {
      const std::uint64_t member = known_number(in[next]);
      pointer = advanced(pointer, {number(whole.offsets.at(member), offset_type), offset_type}, 1);
      type = member_type(module_, type, member);
      continue;
    }
    pointer = compute({.op = Op::member,
                       .type = pointer_type(),
                       .a = pointer,
                       .b = static_cast<std::uint32_t>(whole.bytes)});
    type = member_type(module_, type, 0);
    pointer = advanced(pointer, operand(in[next], true), layout_of(module_, type).bytes);
  }
  return pointer;
}

// What the pointer was computed from.
Id FunctionLowering::base_of(Id pointer) const {
  for (spv::Op op = module_[pointer].op; is_access_chain(op) || op == spv::OpBitcast ||
                                         op == spv::OpPtrCastToGeneric || op == spv::OpCopyObject;
       op = module_[pointer].op) {
    pointer = module_[pointer][0];
  }
  return pointer;
}

ir::Register FunctionLowering::writable(Id pointer) {
  const Id base = base_of(pointer);
  if (module_.has_attribute(base, spv::FunctionParameterAttributeNoWrite) ||
      module_.has_attribute(base, spv::FunctionParameterAttributeNoReadWrite)) {
    stop(Op::undefined, "a store through a parameter that is declared NoWrite");
  }
  if (claims_no_effects_ &&
      (module_[base].op != spv::OpVariable || module_[base][0] != spv::StorageClassFunction)) {
    throw Unsupported{"a store in a function that is declared Pure or Const"};
  }
  return value(pointer);
}

std::uint32_t FunctionLowering::alignment_of(const Instruction& in, std::size_t mask_index,
                                             Id type) const {
  constexpr std::uint32_t modelled = std::uint32_t{spv::MemoryAccessVolatileMask} |
                                     spv::MemoryAccessAlignedMask |
                                     spv::MemoryAccessNontemporalMask;
  std::uint32_t alignment = 0;
  // A copy may have a mask for each side. Only the lesser alignment is checked.
  while (mask_index < in.size()) {
    const std::uint32_t mask = in[mask_index++];
    if ((mask & ~modelled) != 0) throw Unsupported{"the memory operands of " + in.text};
    if ((mask & spv::MemoryAccessAlignedMask) == 0) continue;
    alignment = std::min(alignment == 0 ? UINT32_MAX : alignment, in[mask_index++]);
  }
  return alignment != 0 ? alignment : type != 0 ? layout_of(module_, type).alignment : 1;
}

void FunctionLowering::load(Register result, Register pointer, Id type, std::uint32_t alignment) {
  for (const Part& part : parts_of(module_, type, register_type(type).lanes)) {
    const ir::Type loaded = register_type(part.type, true);
    emit({.op = Op::load,
          .type = loaded,
          .flags = static_cast<std::uint8_t>(
              ir::may_alias | (module_[part.type].op == spv::OpTypeBool ? ir::boolean : 0)),
          .result = result,
          .a = pointer,
          .c = alignment,
          .n = part.offset});
    result += loaded.lanes;
  }
}

void FunctionLowering::store(Register pointer, Register stored, Id type, std::uint32_t alignment) {
  // The bytes between the parts, and a vector's unused fourth lane, may be overwritten too.
  std::uint64_t end = 0;
  const auto clobber_until = [&](std::uint64_t offset) {
    if (offset <= end) return;
    emit({.op = Op::clobber, .a = pointer, .b = static_cast<std::uint32_t>(end), .n = offset});
  };
  for (const Part& part : parts_of(module_, type, register_type(type).lanes)) {
    const ir::Type written = register_type(part.type, true);
    if (lane_type(module_, part.type).op == spv::OpTypeBool &&
        (written.lanes > 1 || part.type != type)) {
      throw Unsupported{"a store of several bools"};
    }
    clobber_until(part.offset);
    emit({.op = Op::store,
          .type = written,
          .flags = ir::may_alias,
          .a = pointer,
          .b = stored,
          .c = alignment,
          .n = part.offset});
    stored += written.lanes;
    end = part.offset + written.bytes * written.lanes;
  }
  clobber_until(layout_of(module_, type).bytes);
}

void FunctionLowering::copy(Register to, Register from, std::uint64_t bytes,
                            std::uint32_t alignment) {
  emit({.op = Op::copy, .a = to, .b = from, .c = alignment, .n = owner_.lowered.layouts.size()});
  owner_.lowered.layouts.push_back({bytes});
}

// Part by part, as a table may be too large for registers.
void FunctionLowering::initialise(Register pointer, Id constant) {
  const Instruction& in = module_[constant];
  const Layout layout = layout_of(module_, in.type);
  const spv::Op kind = module_[in.type].op;
  if (in.op == spv::OpUndef) return;
  if (kind != spv::OpTypeStruct && kind != spv::OpTypeArray) {
    return store(pointer, value(constant), in.type, 1);
  }
  if (in.op == spv::OpConstantNull) {
    emit({.op = Op::zero, .a = pointer, .c = 1, .n = owner_.lowered.layouts.size()});
    return owner_.lowered.layouts.push_back({layout.bytes});
  }
  if (in.op != spv::OpConstantComposite && in.op != spv::OpSpecConstantComposite) {
    throw Unsupported{"an initialiser that is " + in.name()};
  }
  for (std::size_t i = 0; i < in.size(); ++i) {
    const std::uint64_t offset =
        kind == spv::OpTypeStruct ? layout.offsets.at(i) : layout.bytes / in.size() * i;
    initialise(advanced(pointer, {number(offset, offset_type), offset_type}, 1), in[i]);
  }
}

bool FunctionLowering::lower_memory(const Instruction& in, Register result) {
  if (is_access_chain(in.op)) {
    move(result, follow_chain(in), 1);
    return true;
  }
  switch (in.op) {
    case spv::OpVariable: {
      Layout layout = layout_of(module_, module_[in.type][1]);
      if (const Instruction* aligned = module_.decoration(in.result, spv::DecorationAlignment)) {
        layout.alignment = (*aligned)[2];
      }
      variables_[in.result] = function_.variables.size();
      move(result, new_variable(name_for(module_, in.result), layout), 1);
      if (in.size() > 1) initialise(result, in[1]);
      break;
    }
    case spv::OpLifetimeStart:
    case spv::OpLifetimeStop:
      if (!variables_.contains(base_of(in[0]))) return false;
      emit({.op = Op::declare, .n = variables_[base_of(in[0])]});
      break;
    case spv::OpLoad: load(result, value(in[0]), in.type, alignment_of(in, 1, in.type)); break;
    case spv::OpStore: {
      const Id type = module_[in[1]].type;
      const Register pointer = writable(in[0]);
      store(pointer, value(in[1]), type, alignment_of(in, 2, type));
      break;
    }
    case spv::OpCopyMemory: {
      const Id type = module_.type_of(in[0])[1];
      const Register to = writable(in[0]);
      copy(to, value(in[1]), layout_of(module_, type).bytes, alignment_of(in, 2, type));
      break;
    }
    case spv::OpCopyMemorySized: {
      const Register to = writable(in[0]);
      copy(to, value(in[1]), known_number(in[2]), alignment_of(in, 3, 0));
      break;
    }
    case spv::OpPtrCastToGeneric:
    case spv::OpGenericCastToPtr:
      emit({.op = Op::cast_pointer,
            .type = pointer_type(),
            .result = result,
            .a = value(in[0]),
            .n = static_cast<std::uint64_t>(space_of(module_[in.type][0]))});
      break;
    case spv::OpGenericCastToPtrExplicit:
      call_builtin(in[1] == spv::StorageClassCrossWorkgroup ? "to_global"
                   : in[1] == spv::StorageClassWorkgroup    ? "to_local"
                                                            : "to_private",
                   {operand(in[0])}, pointer_type(), result);
      break;
    case spv::OpVectorExtractDynamic:
    case spv::OpVectorInsertDynamic: {
      const Id vector = module_[in[0]].type, lane = module_[vector][0];
      const ir::Operand index = operand(in[in.size() - 1]);
      const ir::Type type = register_type(vector);
      undefined_if(index.at, number(type.lanes, index.type), index.type, ir::greater | ir::equal,
                   "an index past the end of a vector");
      const Register lanes = new_variable("", layout_of(module_, vector));
      store(lanes, value(in[0]), vector, 1);
      const Register chosen = advanced(lanes, index, type.bytes);
      if (in.op == spv::OpVectorInsertDynamic) store(chosen, value(in[1]), lane, 1);
      load(result, in.op == spv::OpVectorInsertDynamic ? lanes : chosen, in.type, 1);
      break;
    }
    default: return false;
  }
  return true;
}

}  // namespace clstress::spirv
