#include "spirv/constructs.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "spirv/blocks.hpp"
#include "spirv/layout.hpp"

namespace clstress::spirv {
namespace {

bool has_floats(const Module& module, const Instruction& instruction) {
  const auto is_float = [&](Id type) {
    return type != 0 && lane_type(module, type).op == spv::OpTypeFloat;
  };
  return is_float(instruction.type) ||
         std::ranges::any_of(instruction.operands, [&](const Operand& operand) {
           return operand.is_id && is_float(module[operand.words[0]].type);
         });
}

bool is_arithmetic(spv::Op op) {
  return (op >= spv::OpConvertFToU && op <= spv::OpSatConvertUToS) ||
         (op >= spv::OpSNegate && op <= spv::OpBitCount);
}

// Those before OpImage's family declare, load, store and move values, as every module does.
bool is_notable(spv::Op op) {
  return op > spv::OpSampledImage && op != spv::OpBitcast && op != spv::OpNoLine &&
         (op < spv::OpPhi || op > spv::OpLifetimeStop);
}

std::set<std::string> control_flow_in(const Module& module) {
  std::set<std::string> names;
  std::set<Id> bodies;
  for (const Instruction* entry : module.all(spv::OpEntryPoint))
    bodies.insert(module.body_of(*entry));
  for (const Instruction* call : module.all(spv::OpFunctionCall)) {
    if (!bodies.contains((*call)[0])) names.insert("helper");
  }
  for (const Instruction* function : module.all(spv::OpFunction)) {
    std::set<Id> passed;
    std::size_t conditions = 0, loops = 0;
    for (const Code block : ordered_blocks(module.function(function->result))) {
      passed.insert(block.front().result);
      for (const Id next : block.back().successors()) loops += passed.count(next);
      if (block.back().op == spv::OpBranchConditional) ++conditions;
      if (block.back().op == spv::OpSwitch) names.insert("switch");
    }
    if (loops != 0) names.insert("loop");
    if (conditions > loops) names.insert("if");
  }
  return names;
}

}  // namespace

std::string builtin_name(const Instruction& call) {
  std::string name = call.spelling(1);
  if (name.starts_with("s_") || name.starts_with("u_")) return name.substr(2);
  if (name == "fclamp") return "clamp";
  if (name.ends_with("_common")) return name.substr(1, 3);
  if (!name.starts_with("vload") && !name.starts_with("vstore")) return name;
  const std::string unrounded = name.ends_with("_r") ? name.substr(0, name.size() - 2) : name;
  return unrounded.substr(0, unrounded.size() - (unrounded.ends_with('n') ? 1 : 0));
}

void list_constructs(const Module& module, ParseReply& reply) {
  reply.types = {{}, {.type = {.kind = TypeKind::floating}}};
  reply.nodes = {{.node = {.kind = Kind::unit}}};
  std::set<std::pair<std::string, bool>> listed;
  const auto add = [&](Kind kind, const std::string& name, bool is_floating = false) {
    if (!listed.emplace(name, is_floating).second) return;
    const std::int32_t type = is_floating ? 1 : 0;
    reply.nodes.push_back(
        {.node = {.kind = kind, .name = name}, .parent = 0, .type = type, .converted = type});
  };
  for (const std::string& name : control_flow_in(module)) add(Kind::other_statement, name);
  for (const Instruction* variable : module.all(spv::OpVariable)) {
    const Instruction* builtin = module.decoration(variable->result, spv::DecorationBuiltIn);
    if (builtin != nullptr && contains(builtin->spelling(2), "Subgroup")) {
      add(Kind::other_statement, builtin->spelling(2));
    }
  }
  for (const Instruction* function : module.all(spv::OpFunction)) {
    for (const Instruction& instruction : module.function(function->result)) {
      const bool is_floating = has_floats(module, instruction);
      if (module.is_opencl_call(instruction)) {
        add(Kind::other_expression, builtin_name(instruction), is_floating);
      } else if (instruction.op == spv::OpControlBarrier) {
        add(Kind::other_expression, "barrier");
      } else if (is_arithmetic(instruction.op)) {
        add(Kind::other_expression, instruction.name(), is_floating);
      } else if (is_notable(instruction.op)) {
        add(Kind::other_statement, instruction.name(), is_floating);
      }
    }
  }
}

}  // namespace clstress::spirv
