// A function's parameters, blocks, branches and calls.
#include "spirv/blocks.hpp"
#include "spirv/lowering/function_lowering.hpp"

namespace clstress::spirv {
namespace {

constexpr std::uint32_t exit_label = 0;

}  // namespace

ir::Function FunctionLowering::lower_initialisers() {
  for (const auto& [id, index] : owner_.variables) {
    const Instruction& variable = module_[id];
    line_ = variable.line;
    try {
      if (variable.size() > 1) initialise(value(id), variable[1]);
    } catch (const Unsupported& unsupported) {
      stop(Op::unsupported, unsupported.what);
    }
  }
  return finish();
}

ir::Function FunctionLowering::refuse_function(Id id, const std::string& what) {
  line_ = module_[id].line;
  function_.code.clear();
  // A caller still passes its arguments.
  function_.parameters.resize(module_.parameters_of(id).size(), {fresh({.lanes = UINT8_MAX})});
  stop(Op::unsupported, what);
  return finish();
}

ir::Function FunctionLowering::lower_function(Id id) {
  const Instruction& header = module_[id];
  const std::vector<Code> blocks = ordered_blocks(module_.function(id));
  line_ = header.line;
  claims_no_effects_ =
      (header[0] & (std::uint32_t{spv::FunctionControlPureMask} | spv::FunctionControlConstMask)) !=
      0;
  try {
    take_parameters(id);
    returned_ = {registers_for(header.type), register_type(header.type)};
    if (blocks.empty()) throw Unsupported{"a call of a function that the module does not define"};
  } catch (const Unsupported& unsupported) {
    return refuse_function(id, unsupported.what);
  }
  for (const Code block : blocks) labels_[block.front().result] = new_label();
  for (const Code block : blocks) {
    block_ = block.front().result;
    place(labels_[block_]);
    for (const Instruction& in : block.subspan(1)) lower_or_refuse(in);
  }
  return finish();
}

void FunctionLowering::take_parameters(Id id) {
  for (const Instruction& parameter : module_.parameters_of(id)) {
    const Instruction& type = module_[parameter.type];
    const Id own = parameter.result;
    const Register passed = value(own);
    function_.parameters.push_back({passed, register_type(parameter.type)});
    check_decorations(own);
    if (type.op == spv::OpTypeStruct || type.op == spv::OpTypeArray) {
      throw Unsupported{"a struct or an array that is passed without a pointer"};
    }
    if (module_.has_attribute(own, spv::FunctionParameterAttributeByVal)) {
      Layout layout = layout_of(module_, type[1]);
      if (const Instruction* aligned = module_.decoration(own, spv::DecorationAlignment)) {
        layout.alignment = (*aligned)[2];
      }
      const Register own_copy = new_variable(module_.name_of(own), layout);
      copy(own_copy, passed, layout.bytes, 1);
      move(passed, own_copy, 1);
    } else if (module_.has_attribute(own, spv::FunctionParameterAttributeNoAlias) ||
               module_.decoration(own, spv::DecorationRestrict) != nullptr) {
      emit({.op = Op::restrict_, .result = passed, .a = passed, .n = exit_label});
    }
  }
}

// A decoration that is not modelled may let the driver assume what is not so.
void FunctionLowering::check_decorations(Id id) const {
  const spv::Op op = module_[id].op;
  for (const Instruction* decoration : module_.decorations_of(id)) {
    switch ((*decoration)[1]) {
      case spv::DecorationNoSignedWrap:
      case spv::DecorationNoUnsignedWrap:
      case spv::DecorationSaturatedConversion:
      case spv::DecorationFPRoundingMode:
        if (op != spv::OpExtInst) continue;
        break;
      case spv::DecorationAlignment:
      case spv::DecorationRestrict:
        if (op == spv::OpVariable || op == spv::OpFunctionParameter) continue;
        break;
      case spv::DecorationFuncParamAttr:
      case spv::DecorationNoContraction:
      case spv::DecorationSpecId:
      case spv::DecorationVolatile: continue;
      default: break;
    }
    throw Unsupported{"the decoration " + decoration->spelling(1)};
  }
}

void FunctionLowering::lower_or_refuse(const Instruction& in) {
  if (module_.is_debug_call(in)) return;
  line_ = in.line;
  const std::size_t first = function_.code.size();
  try {
    if (in.op > spv::OpPtrDiff) throw Unsupported{"the instruction " + in.name()};
    if (in.op != spv::OpUndef) lower_instruction(in, in.result != 0 ? value(in.result) : 0);
  } catch (const Unsupported& unsupported) {
    function_.code.resize(first);
    stop(Op::unsupported, unsupported.what);
  }
}

void FunctionLowering::lower_instruction(const Instruction& in, Register result) {
  if (in.result != 0) check_decorations(in.result);
  if (!lower_control_flow(in, result) && !lower_value(in, result) && !lower_memory(in, result) &&
      !lower_arithmetic(in, result) && !lower_builtin(in, result) &&
      !lower_synchronisation(in, result)) {
    throw Unsupported{"the instruction " + in.name()};
  }
}

// The target's OpPhi instructions take their values all at once.
void FunctionLowering::jump(Id target) {
  std::vector<std::pair<ir::Operand, Register>> moves;
  for (const Instruction* in = &module_[target] + 1; !in->ends_block(); ++in) {
    for (std::size_t i = 0; in->op == spv::OpPhi && i < in->size(); i += 2) {
      if ((*in)[i + 1] != block_) continue;
      const auto& [phi, held] = moves.emplace_back(operand(in->result), registers_for(in->type));
      move(held, value((*in)[i]), phi.type.lanes);
    }
  }
  for (const auto& [phi, held] : moves) move(phi.at, held, phi.type.lanes);
  emit({.op = Op::jump, .n = labels_.at(target)});
}

void FunctionLowering::branch_if(Register condition, Id target) {
  const Label taken = new_label(), next = new_label();
  emit({.op = Op::branch, .a = condition, .b = taken, .c = next});
  place(taken);
  jump(target);
  place(next);
}

bool FunctionLowering::lower_control_flow(const Instruction& in, Register result) {
  switch (in.op) {
    case spv::OpNop:
    case spv::OpLine:
    case spv::OpNoLine:
    case spv::OpPhi:
    case spv::OpSelectionMerge: break;
    // Its other controls promise things of the loop.
    case spv::OpLoopMerge:
      return (in[2] & ~(std::uint32_t{spv::LoopControlUnrollMask} | spv::LoopControlDontUnrollMask |
                        spv::LoopControlPartialCountMask)) == 0;
    case spv::OpBranch: jump(in[0]); break;
    case spv::OpBranchConditional:
      branch_if(value(in[0]), in[1]);
      jump(in[2]);
      break;
    case spv::OpSwitch: {
      const ir::Operand selector = operand(in[0]);
      const Register matches = fresh(bool_type);
      for (std::size_t i = 2; i < in.size(); i += 2) {
        compare(matches, selector.at, number(in.number(i), selector.type), selector.type,
                ir::equal);
        branch_if(matches, in[i + 1]);
      }
      jump(in[1]);
      break;
    }
    case spv::OpReturnValue:
      move(returned_.at, value(in[0]), returned_.type.lanes);
      [[fallthrough]];
    case spv::OpReturn: emit({.op = Op::jump, .n = exit_label}); break;
    case spv::OpUnreachable: stop(Op::undefined, "OpUnreachable is reached"); break;
    case spv::OpFunctionCall: {
      ir::Call call{.name = module_.name_of(in[0]), .function = owner_.function_index(in[0])};
      for (std::size_t i = 1; i < in.size(); ++i) call.arguments.push_back(operand(in[i]));
      emit({.op = Op::call,
            .type = register_type(in.type),
            .result = result,
            .n = owner_.lowered.calls.size()});
      owner_.lowered.calls.push_back(std::move(call));
      break;
    }
    default: return false;
  }
  return true;
}

ir::Function FunctionLowering::finish() {
  place(exit_label);
  emit({.op = Op::return_, .type = returned_.type, .a = returned_.at});
  for (ir::Instruction& instruction : function_.code) {
    if (instruction.op == Op::jump || instruction.op == Op::restrict_) {
      instruction.n = places_[instruction.n];
    } else if (instruction.op == Op::branch) {
      instruction.b = places_[instruction.b];
      instruction.c = places_[instruction.c];
    }
  }
  return std::move(function_);
}

}  // namespace clstress::spirv
