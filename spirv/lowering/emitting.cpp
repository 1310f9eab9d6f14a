// Appends instructions to the function.
#include "spirv/lowering/function_lowering.hpp"

namespace clstress::spirv {

void FunctionLowering::emit(ir::Instruction instruction) {
  instruction.line = line_;
  function_.code.push_back(instruction);
}

ir::Register FunctionLowering::compute(ir::Instruction instruction) {
  instruction.result = fresh(instruction.type);
  emit(instruction);
  return instruction.result;
}

ir::Register FunctionLowering::fresh(ir::Type type) {
  const auto first = static_cast<Register>(function_.registers.size());
  function_.registers.resize(first + type.lanes, type.lane());
  return first;
}

ir::Register FunctionLowering::number(std::uint64_t bits, ir::Type type) {
  return compute({.op = Op::constant, .type = type, .n = bits});
}

void FunctionLowering::move(Register to, Register from, unsigned count) {
  emit({.op = Op::move,
        .type = {.lanes = static_cast<std::uint8_t>(count)},
        .result = to,
        .a = from});
}

FunctionLowering::Label FunctionLowering::new_label() {
  places_.push_back(0);
  return static_cast<Label>(places_.size() - 1);
}

void FunctionLowering::place(Label label) {
  places_[label] = static_cast<std::uint32_t>(function_.code.size());
}

void FunctionLowering::stop(Op op, const std::string& message) {
  emit({.op = op, .n = owner_.lowered.messages.size()});
  owner_.lowered.messages.push_back(message);
}

void FunctionLowering::compare(Register result, Register a, Register b, ir::Type type,
                               unsigned orderings) {
  for (unsigned i = 0; i < type.lanes; ++i) {
    emit({.op = Op::compare,
          .type = bool_type,
          .from = type.lane(),
          .result = result + i,
          .a = a + i,
          .b = b + i,
          .n = orderings});
  }
}

void FunctionLowering::undefined_if(Register a, Register b, ir::Type type, unsigned orderings,
                                    const std::string& message) {
  const Register holds = fresh(bool_type);
  for (unsigned i = 0; i < type.lanes; ++i) {
    const Label fault = new_label(), next = new_label();
    compare(holds, a + i, b + i, type.lane(), orderings);
    emit({.op = Op::branch, .a = holds, .b = fault, .c = next});
    place(fault);
    stop(Op::undefined, message);
    place(next);
  }
}

void FunctionLowering::call_builtin(const std::string& name, std::vector<ir::Operand> arguments,
                                    ir::Type type, Register result, bool is_result_used) {
  emit({.op = Op::builtin, .type = type, .result = result, .n = owner_.lowered.calls.size()});
  owner_.lowered.calls.push_back(
      {.name = name, .arguments = std::move(arguments), .is_result_used = is_result_used});
}

}  // namespace clstress::spirv
