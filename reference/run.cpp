#include "reference/run.hpp"

#include <algorithm>
#include <cmath>

namespace clstress::reference {
namespace {

std::map<std::uint32_t, std::uint32_t> find_loops(const ir::Function& function) {
  std::map<std::uint32_t, std::uint32_t> ends;
  for (std::uint32_t at = 0; at < function.code.size(); ++at) {
    const ir::Instruction& instruction = function.code[at];
    if (instruction.op == ir::Op::jump && instruction.n <= at) ends[instruction.n] = at;
  }
  // Loops made with goto can overlap. The first then contains the second.
  for (auto loop = ends.rbegin(); loop != ends.rend(); ++loop) {
    for (auto inner = loop.base(); inner != ends.end() && inner->first <= loop->second;
         inner = ends.upper_bound(inner->second)) {
      loop->second = std::max(loop->second, inner->second);
    }
  }
  return ends;
}

}  // namespace

Executable::Executable(ir::Module lowered, const FloatRules& float_rules)
    : module(std::move(lowered)), rules(float_rules) {
  for (const ir::Call& call : module.calls) {
    ResolvedBuiltin& builtin = builtins.emplace_back();
    if (call.function != 0) continue;
    builtin = {find_builtin_properties(call.name), find_math_function(call.name)};
  }
  for (const ir::Function& function : module.functions) loop_ends.push_back(find_loops(function));
}

Run::Run(const Executable& code, const LaunchPlan& launch, const Partition& division,
         Budget& resources, std::set<const ir::Instruction*>& contended_calls)
    : executable(code),
      plan(launch),
      partition(division),
      global(padded(launch.global, 1)),
      offset(padded(launch.offset, 0)),
      budget(resources),
      contended(contended_calls) {
  budget.bytes = 0;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    groups[i] = (global[i] + partition.local[i] - 1) / partition.local[i];
  }
}

Object& Run::make_object(std::string_view name, ir::Space space, std::uint64_t bytes,
                         std::uint32_t alignment) {
  if (spare_objects.empty()) {
    budget.allocate(sizeof(Object));
    spare_objects.push_back(&objects.emplace_back(budget));
  }
  Object& object = *spare_objects.back();
  spare_objects.pop_back();
  object.name = name;
  object.space = space;
  object.alignment = alignment;
  object.lifetime = ++lifetimes;
  object.is_const = false;
  object.variable = nullptr;
  object.reset(bytes);
  return object;
}

void Run::note_conversion(ir::Type from, const Value* operand, const Value* result) {
  const ir::Type to = current->type;
  if (from.kind != ir::Kind::floating || to.kind == ir::Kind::floating) return;
  for (unsigned i = 0; i < from.lanes; ++i) {
    const Scalar& given = operand[i].scalar;
    if (result[i].is_exact() || given.precision == Scalar::Precision::any) continue;
    // A small range that holds two integers is open, but is not poison.
    const double limit = std::ldexp(1, 8 * to.bytes - 1);
    const double least = to.kind == ir::Kind::signed_integer ? -limit : 0;
    may_hold_poison |= given.precision != Scalar::Precision::range || given.may_be_nan ||
                       real_of(given.bits, from) < least || real_of(given.high, from) >= limit;
  }
}

void Run::end_lifetime(Object& object) {
  object.lifetime = 0;
  spare_objects.push_back(&object);
}

}  // namespace clstress::reference
