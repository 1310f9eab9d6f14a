// Barriers, atomics, and the operations of a whole work-group or sub-group.
#include "spirv/lowering/function_lowering.hpp"

namespace clstress::spirv {
namespace {

struct NamedOpcode {
  spv::Op opcode;
  const char* name;
  bool is_signed = false;
};

constexpr NamedOpcode atomic_rows[]{
    {spv::OpAtomicLoad, "load"},
    {spv::OpAtomicStore, "store"},
    {spv::OpAtomicExchange, "exchange"},
    {spv::OpAtomicCompareExchange, "cmpxchg"},
    {spv::OpAtomicIIncrement, "fetch_add"},
    {spv::OpAtomicIDecrement, "fetch_sub"},
    {spv::OpAtomicIAdd, "fetch_add"},
    {spv::OpAtomicISub, "fetch_sub"},
    {spv::OpAtomicSMin, "fetch_min", true},
    {spv::OpAtomicUMin, "fetch_min"},
    {spv::OpAtomicSMax, "fetch_max", true},
    {spv::OpAtomicUMax, "fetch_max"},
    {spv::OpAtomicAnd, "fetch_and"},
    {spv::OpAtomicOr, "fetch_or"},
    {spv::OpAtomicXor, "fetch_xor"},
};

constexpr NamedOpcode reduction_rows[]{
    {spv::OpGroupIAdd, "add"}, {spv::OpGroupFAdd, "add"},       {spv::OpGroupFMin, "min"},
    {spv::OpGroupUMin, "min"}, {spv::OpGroupSMin, "min", true}, {spv::OpGroupFMax, "max"},
    {spv::OpGroupUMax, "max"}, {spv::OpGroupSMax, "max", true},
};

// OpenCL C's memory_scope_*.
std::uint64_t memory_scope_of(std::uint64_t scope) {
  switch (scope) {
    case spv::ScopeWorkgroup: return 1;
    case spv::ScopeDevice: return 2;
    case spv::ScopeCrossDevice: return 3;
    case spv::ScopeSubgroup: return 4;
    default: throw Unsupported{"a memory scope of one work-item"};
  }
}

}  // namespace

std::string FunctionLowering::group_prefix(Id scope) const {
  if (known_number(scope) == spv::ScopeWorkgroup) return "work_group_";
  if (known_number(scope) == spv::ScopeSubgroup) return "sub_group_";
  throw Unsupported{"an execution scope that is not a work-group or a sub-group"};
}

void FunctionLowering::lower_barrier(const Instruction& in) {
  const std::uint64_t semantics = known_number(in[2]);
  const auto has = [&](spv::MemorySemanticsMask mask) { return (semantics & mask) != 0; };
  const bool orders = has(spv::MemorySemanticsAcquireReleaseMask) ||
                      has(spv::MemorySemanticsSequentiallyConsistentMask);
  // OpenCL C's CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE.
  const unsigned fences = (orders && has(spv::MemorySemanticsWorkgroupMemoryMask) ? 1 : 0) |
                          (orders && has(spv::MemorySemanticsCrossWorkgroupMemoryMask) ? 2 : 0);
  call_builtin(
      group_prefix(in[0]) + "barrier",
      {{number(fences), uint_type}, {number(memory_scope_of(known_number(in[1]))), uint_type}});
}

// The executor lets no atomic order other accesses, so each is given to it as relaxed.
bool FunctionLowering::lower_atomic(const Instruction& in, Register result) {
  const auto* row = std::ranges::find(atomic_rows, in.op, &NamedOpcode::opcode);
  if (row == std::end(atomic_rows)) return false;
  std::vector<ir::Operand> arguments{operand(in[0], row->is_signed)};
  if (in.op != spv::OpAtomicLoad) arguments[0].at = writable(in[0]);
  const ir::Type type = arguments[0].pointee;
  const std::uint64_t scope = known_number(in[1]);
  std::string name = std::string("atomic_") + row->name;
  if (in.op == spv::OpAtomicCompareExchange) {
    const bool is_local = module_.type_of(in[0])[0] == spv::StorageClassWorkgroup;
    if (scope > (is_local ? spv::ScopeWorkgroup : spv::ScopeDevice)) {
      throw Unsupported{"an OpAtomicCompareExchange with a narrow memory scope"};
    }
    arguments.insert(arguments.end(), {operand(in[5]), operand(in[4])});
  } else {
    if (in.op != spv::OpAtomicLoad) {
      arguments.push_back({in.size() > 3 ? value(in[3]) : number(1, type), type});
    }
    arguments.insert(arguments.end(),
                     {{number(0), uint_type}, {number(memory_scope_of(scope)), uint_type}});
    name += "_explicit";
  }
  const bool has_result = in.result != 0;
  call_builtin(name, std::move(arguments), has_result ? type : ir::Type{}, result,
               has_result && !module_.users_of(in.result).empty());
  return true;
}

bool FunctionLowering::lower_collective(const Instruction& in, Register result) {
  if (const auto* row = std::ranges::find(reduction_rows, in.op, &NamedOpcode::opcode);
      row != std::end(reduction_rows)) {
    constexpr std::array operations{"reduce_", "scan_inclusive_", "scan_exclusive_"};
    if (in[1] >= operations.size()) return false;
    const ir::Operand own = operand(in[2], row->is_signed);
    call_builtin(group_prefix(in[0]) + operations.at(in[1]) + row->name, {own}, own.type, result);
  } else if (in.op == spv::OpGroupAll || in.op == spv::OpGroupAny) {
    const Register holds = fresh(uint_type);
    call_builtin(group_prefix(in[0]) + (in.op == spv::OpGroupAll ? "all" : "any"), {operand(in[1])},
                 uint_type, holds);
    compare(result, holds, number(0), uint_type, ir::less | ir::greater);
  } else if (in.op == spv::OpGroupBroadcast) {
    std::vector<ir::Operand> arguments{operand(in[1])};
    const ir::Operand source = operand(in[2]);
    for (unsigned i = 0; i < source.type.lanes; ++i) {
      arguments.push_back({source.at + i, source.type.lane()});
    }
    call_builtin(group_prefix(in[0]) + "broadcast", std::move(arguments), register_type(in.type),
                 result);
  } else {
    return false;
  }
  return true;
}

bool FunctionLowering::lower_synchronisation(const Instruction& in, Register result) {
  if (in.op == spv::OpControlBarrier) lower_barrier(in);
  // A fence alone orders nothing between work-items.
  return in.op == spv::OpControlBarrier || in.op == spv::OpMemoryBarrier ||
         lower_atomic(in, result) || lower_collective(in, result);
}

}  // namespace clstress::spirv
