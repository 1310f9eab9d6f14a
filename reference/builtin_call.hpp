// One work-item's call of a built-in function, and the functions that carry out each family.
#pragma once

#include <span>
#include <string>

#include "reference/interpreter.hpp"

namespace clstress::reference {

struct BuiltinCall {
  BuiltinCall(Interpreter& caller, const ir::Instruction& at)
      : item(caller),
        run(caller.run),
        instruction(at),
        site(run.executable.module.calls[at.n]),
        builtin(run.executable.builtins[at.n]),
        name(site.name) {}

  std::size_t count() const { return site.arguments.size(); }
  const ir::Operand& operand(std::size_t index) const {
    if (index >= count()) refuse();
    return site.arguments[index];
  }
  ir::Type type(std::size_t index) const { return operand(index).type; }
  const Value* lanes(std::size_t index) const {
    return item.use(operand(index).at, type(index).lanes);
  }
  const Value& value(std::size_t index) const { return *lanes(index); }
  // An integer argument, which must be exact.
  WideInteger number(std::size_t index, unsigned lane = 0) const {
    const Value& given = lanes(index)[lane];
    if (!given.is_exact())
      unknown("an argument of " + name + " that the specification leaves open");
    return number_in(given, type(index));
  }

  std::uint32_t sub_group_local_id() const { return item.position % run.partition.sub_group_size; }
  std::uint64_t sub_group_size() const {
    const std::uint64_t rest = volume(run.group.size) - (item.position - sub_group_local_id());
    return std::min<std::uint64_t>(run.partition.sub_group_size, rest);
  }

  Value* result() const { return item.registers() + instruction.result; }
  void give(const Value& each_lane) const {
    std::fill_n(result(), instruction.type.lanes, each_lane);
  }
  void give_number(WideInteger answer) const { give(integer_value(answer, instruction.type)); }
  [[noreturn]] void refuse() const { unknown("a call of " + name); }

  Interpreter& item;
  Run& run;
  const ir::Instruction& instruction;
  const ir::Call& site;
  const ResolvedBuiltin& builtin;
  const std::string& name;
};

// A barrier or a collective function only makes the work-item wait.
void call_builtin(const BuiltinCall& call);
void call_atomic(const BuiltinCall& call);
void call_image_function(const BuiltinCall& call);
void call_printf(const BuiltinCall& call);
void query_sub_group_mask(const BuiltinCall& call);

// These take the calls that a group or sub-group makes together, in the order of their ids.
void call_collective(std::span<const BuiltinCall> calls);
void call_ballot_function(std::span<const BuiltinCall> calls);
void call_async_copy(std::span<const BuiltinCall> calls);

}  // namespace clstress::reference
