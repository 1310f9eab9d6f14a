// Each kind of edit. None need be exact: a result that is invalid or no smaller is never run.
#include <algorithm>

#include "core/error.hpp"
#include "spirv/edits/edits.hpp"
#include "spirv/layout.hpp"

namespace clstress::spirv {
namespace {

using Edits = std::vector<Edit>;

Code function_code(const Module& module) {
  return {std::ranges::find(module.code, spv::OpFunction, &Instruction::op), module.code.end()};
}

Edit removing(const Instruction& instruction) {
  return [&instruction](Draft& draft) { draft.remove(instruction); };
}

Edits entry_points(const Module& module) {
  Edits edits;
  for (const Instruction* entry_point : module.all(spv::OpEntryPoint)) {
    edits.push_back(removing(*entry_point));
  }
  return edits;
}

Edits debug_information(const Module& module) {
  constexpr std::array opcodes{
      spv::OpSource, spv::OpSourceContinued, spv::OpSourceExtension, spv::OpMemberName,
      spv::OpLine,   spv::OpNoLine,          spv::OpModuleProcessed};
  return {[&module, opcodes](Draft& draft) {
    draft.drops_names = true;
    for (const Instruction& instruction : module.code) {
      if (std::ranges::count(opcodes, instruction.op) != 0 || module.is_debug_call(instruction)) {
        draft.remove(instruction);
      }
    }
  }};
}

// An entry point that only calls a function becomes that function.
Edits wrappers(const Module& module) {
  Edits edits;
  for (const Instruction* entry_point : module.all(spv::OpEntryPoint)) {
    const Id wrapper = (*entry_point)[1], body = module.body_of(*entry_point);
    if (body == wrapper) continue;
    edits.emplace_back([&module, wrapper, body](Draft& draft) {
      for (const Instruction* user : module.users_of(wrapper)) {
        std::ranges::replace(draft[*user].operands, id_operand(wrapper), id_operand(body));
      }
      const Instruction* linkage = module.decoration(body, spv::DecorationLinkageAttributes);
      if (linkage != nullptr) draft.remove(*linkage);
    });
  }
  return edits;
}

// A branch always goes one way, the first or the last that it names.
Edits branches(const Module& module, bool to_first) {
  Edits edits;
  for (const Instruction& branch : function_code(module)) {
    const std::vector<Id> targets = branch.successors();
    if (targets.empty() || branch.op == spv::OpBranch) continue;
    edits.emplace_back(
        [&branch, target = to_first ? targets.front() : targets.back()](Draft& draft) {
          draft[branch] = {.op = spv::OpBranch, .operands = {id_operand(target)}};
          const Instruction& before = *(&branch - 1);
          if (before.op == spv::OpLoopMerge || before.op == spv::OpSelectionMerge)
            draft.remove(before);
        });
  }
  return edits;
}

// Stores, calls, barriers and the like.
Edits side_effects(const Module& module) {
  Edits edits;
  for (const Instruction& instruction : function_code(module)) {
    if (has_side_effects(instruction) && !instruction.ends_block() &&
        instruction.op != spv::OpFunctionEnd && module.users_of(instruction.result).empty()) {
      edits.push_back(removing(instruction));
    }
  }
  return edits;
}

Edits lifetimes(const Module& module) {
  Edits edits;
  for (const Instruction& instruction : function_code(module)) {
    if (instruction.op == spv::OpLifetimeStart || instruction.op == spv::OpLifetimeStop) {
      edits.push_back(removing(instruction));
    }
  }
  return edits;
}

bool is_computed(const Instruction& instruction) {
  return instruction.type != 0 && instruction.op != spv::OpFunction &&
         instruction.op != spv::OpFunctionParameter;
}

// A value becomes 0, or an integer 1, which a divisor may need.
Edits constants(const Module& module, bool to_zero) {
  Edits edits;
  const Instruction* functions = function_code(module).data();
  for (const Instruction& instruction : module.code) {
    if (&instruction < functions ? instruction.op != spv::OpUndef : !is_computed(instruction))
      continue;
    const Instruction& type = module[instruction.type];
    const bool is_data = type.op == spv::OpTypeBool || type.op == spv::OpTypeFloat ||
                         count_members(module, type.result) != 0;
    if (type.op != spv::OpTypeInt && !(to_zero && is_data)) continue;
    edits.emplace_back([&instruction, &type, to_zero](Draft& draft) {
      if (type.op != spv::OpTypeInt) {
        return draft.replace(instruction, draft.declare(spv::OpConstantNull, type.result, {}));
      }
      Words bits(type[0] > 32 ? 2 : 1);
      bits[0] = to_zero ? 0 : 1;
      draft.replace(instruction, draft.declare(spv::OpConstant, type.result, {{bits}}));
    });
  }
  return edits;
}

// A value becomes its first or its last operand of the same type.
Edits operands(const Module& module, bool to_first) {
  Edits edits;
  for (const Instruction& instruction : function_code(module)) {
    std::vector<Id> alike;
    for (const Operand& operand : instruction.operands) {
      if (is_computed(instruction) && operand.is_id &&
          module[operand.words[0]].type == instruction.type &&
          module[operand.words[0]].op != spv::OpFunction) {
        alike.push_back(operand.words[0]);
      }
    }
    if (alike.size() < (to_first ? 1U : 2U)) continue;
    edits.emplace_back([&instruction, value = to_first ? alike.front() : alike.back()](
                           Draft& draft) { draft.replace(instruction, value); });
  }
  return edits;
}

// A load from a variable that has one store becomes the value that was stored.
Edits loads(const Module& module) {
  Edits edits;
  for (const Instruction* load : module.all(spv::OpLoad)) {
    std::vector<Id> stored;
    for (const Instruction* user : module.users_of((*load)[0])) {
      if (user->op == spv::OpStore && (*user)[0] == (*load)[0]) stored.push_back((*user)[1]);
    }
    if (stored.size() != 1 || module[(*load)[0]].op != spv::OpVariable) continue;
    edits.emplace_back([load, value = stored[0]](Draft& draft) { draft.replace(*load, value); });
  }
  return edits;
}

// Unused ones, of a kernel or of a function that is called.
Edits parameters(const Module& module) {
  Edits edits;
  for (const Instruction* function : module.all(spv::OpFunction)) {
    const Code all = module.parameters_of(function->result);
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (!module.users_of(all[index].result).empty()) continue;
      // Edits are applied from the end back, so the index still holds.
      edits.emplace_back([&module, function, all, index](Draft& draft) {
        draft.remove(all[index]);
        std::vector<Operand> types{id_operand(function->type)};
        for (const Instruction& kept : all) {
          if (draft[kept].op != spv::OpNop) types.push_back(id_operand(kept.type));
        }
        draft[*function].operands[1] = id_operand(draft.declare(spv::OpTypeFunction, 0, types));
        for (const Instruction* call : module.users_of(function->result)) {
          if (call->op != spv::OpFunctionCall) continue;
          std::vector<Operand>& passed = draft[*call].operands;
          passed.erase(passed.begin() + 1 + static_cast<std::ptrdiff_t>(index));
        }
      });
    }
  }
  return edits;
}

Edits optimiser_passes(const Module& /*module*/) {
  Edits edits;
  for (const char* pass : {"merge-blocks", "simplify-instructions", "redundancy-elimination",
                           "ssa-rewrite", "inline-entry-points-exhaustive"}) {
    edits.emplace_back([pass](Draft& draft) { draft.passes.emplace_back(pass); });
  }
  return edits;
}

// Without these decorations a module would still be valid, but would mean something else.
bool gives_meaning(const Instruction& decoration) {
  const std::uint32_t which = decoration[1];
  return which == spv::DecorationBuiltIn || which == spv::DecorationCPacked ||
         (which == spv::DecorationFuncParamAttr &&
          decoration[2] == spv::FunctionParameterAttributeByVal) ||
         (which == spv::DecorationLinkageAttributes && decoration[3] == spv::LinkageTypeImport);
}

Edits declarations(const Module& module) {
  Edits edits;
  for (const Instruction& instruction : module.code) {
    const spv::Op op = instruction.op;
    if (op == spv::OpCapability || op == spv::OpExtension || op == spv::OpExecutionMode ||
        op == spv::OpGroupDecorate || (op == spv::OpDecorate && !gives_meaning(instruction))) {
      edits.push_back(removing(instruction));
    }
  }
  return edits;
}

}  // namespace

std::vector<Edit> list_edits(const Module& module, std::string_view kind) {
  const std::map<std::string_view, std::function<Edits()>> kinds{
      {"entry-points", [&] { return entry_points(module); }},
      {"debug-information", [&] { return debug_information(module); }},
      {"wrappers", [&] { return wrappers(module); }},
      {"lifetimes", [&] { return lifetimes(module); }},
      {"loads", [&] { return loads(module); }},
      {"first-branches", [&] { return branches(module, true); }},
      {"last-branches", [&] { return branches(module, false); }},
      {"side-effects", [&] { return side_effects(module); }},
      {"zeros", [&] { return constants(module, true); }},
      {"ones", [&] { return constants(module, false); }},
      {"first-operands", [&] { return operands(module, true); }},
      {"last-operands", [&] { return operands(module, false); }},
      {"parameters", [&] { return parameters(module); }},
      {"spirv-opt", [&] { return optimiser_passes(module); }},
      {"declarations", [&] { return declarations(module); }},
  };
  if (!kinds.contains(kind)) throw Error("has no edits of the kind {}", kind);
  Edits edits = kinds.at(kind)();
  std::ranges::reverse(edits);
  return edits;
}

}  // namespace clstress::spirv
