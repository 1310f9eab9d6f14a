#include "spirv/lowering/lower.hpp"

#include "spirv/lowering/function_lowering.hpp"

namespace clstress::spirv {
namespace {

void declare_variables(ModuleLowering& all) {
  const Module& module = all.module;
  for (const Instruction* variable : module.all(spv::OpVariable)) {
    const Id id = variable->result;
    const std::uint32_t storage = (*variable)[0];
    const Instruction* linkage = module.decoration(id, spv::DecorationLinkageAttributes);
    const bool is_shared = storage == spv::StorageClassCrossWorkgroup ||
                           storage == spv::StorageClassUniformConstant ||
                           (storage == spv::StorageClassWorkgroup && variable->size() == 1);
    if (!is_shared || (linkage != nullptr && (*linkage)[3] == spv::LinkageTypeImport)) continue;
    const Layout layout = layout_of(module, module[variable->type][1]);
    const Instruction* aligned = module.decoration(id, spv::DecorationAlignment);
    // The executor lets printf read only a literal, which has no name.
    const Instruction& type = module[module[variable->type][1]];
    const bool is_string = storage == spv::StorageClassUniformConstant &&
                           type.op == spv::OpTypeArray && layout_of(module, type[0]).bytes == 1;
    all.variables[id] = static_cast<std::uint32_t>(all.lowered.variables.size());
    all.lowered.variables.push_back(
        {.name = is_string ? "" : name_for(module, id),
         .bytes = layout.bytes,
         .alignment = aligned != nullptr ? (*aligned)[2] : layout.alignment,
         .space = space_of(storage),
         .is_const = storage == spv::StorageClassUniformConstant ||
                     module.decoration(id, spv::DecorationConstant) != nullptr});
  }
}

// The first that may change the results; empty if there is none.
std::string unmodelled_mode(const Module& module, Id entry) {
  for (const Instruction* mode : module.users_of(entry)) {
    if (mode->op != spv::OpExecutionMode && mode->op != spv::OpExecutionModeId) continue;
    switch ((*mode)[1]) {
      case spv::ExecutionModeLocalSize:
      case spv::ExecutionModeLocalSizeId:
      case spv::ExecutionModeLocalSizeHint:
      case spv::ExecutionModeVecTypeHint:
      case spv::ExecutionModeContractionOff: break;
      default: return "the execution mode " + mode->spelling(1);
    }
  }
  return "";
}

}  // namespace

std::uint32_t ModuleLowering::function_index(Id function) {
  const auto [known, is_new] =
      functions.emplace(function, static_cast<std::uint32_t>(lowered.functions.size()));
  if (is_new) {
    lowered.functions.emplace_back();
    waiting.emplace_back(*known);
  }
  return known->second;
}

ir::Module lower(const Module& module) {
  ModuleLowering all{module, {.files = {""}}};
  declare_variables(all);
  all.lowered.functions.push_back(FunctionLowering(all).lower_initialisers());
  for (const Instruction* entry_point : module.all(spv::OpEntryPoint)) {
    // The executor gives local variables only to a kernel's own function.
    const Id body = module.body_of(*entry_point);
    const std::string mode = unmodelled_mode(module, (*entry_point)[1]);
    ir::Function kernel = mode.empty() ? FunctionLowering(all).lower_function(body)
                                       : FunctionLowering(all).refuse_function(body, mode);
    kernel.name = entry_point->string(2);
    all.lowered.functions.push_back(std::move(kernel));
  }
  while (!all.waiting.empty()) {
    const auto [id, index] = all.waiting.back();
    all.waiting.pop_back();
    ir::Function function = FunctionLowering(all).lower_function(id);
    all.lowered.functions[index] = std::move(function);
  }
  return std::move(all.lowered);
}

}  // namespace clstress::spirv
