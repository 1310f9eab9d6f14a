#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "spirv/edits/edits.hpp"
#include "spirv/kernels.hpp"
#include "spirv/tools.hpp"

namespace clstress::spirv {
namespace {

// Every accepted edit lowers this, so a reduction ends.
std::pair<std::size_t, std::size_t> size_of(const std::vector<Instruction>& code) {
  const auto functions = std::ranges::find(code, spv::OpFunction, &Instruction::op);
  std::size_t words = 0;
  for (const Instruction& instruction : code) {
    // A constant is better than an undefined value.
    words += instruction.op == spv::OpUndef ? 3 : 1 + instruction.size();
  }
  return {code.end() - functions, words};
}

bool comes_before_names(const Instruction& instruction) {
  constexpr std::array opcodes{spv::OpCapability,      spv::OpExtension,      spv::OpExtInstImport,
                               spv::OpMemoryModel,     spv::OpEntryPoint,     spv::OpExecutionMode,
                               spv::OpExecutionModeId, spv::OpString,         spv::OpSource,
                               spv::OpSourceExtension, spv::OpSourceContinued};
  return std::ranges::count(opcodes, instruction.op) != 0;
}

}  // namespace

Draft::Draft(const Module& original)
    : module(original), header_(original.header), code_(original.code) {}

Instruction& Draft::operator[](const Instruction& original) {
  return code_.at(static_cast<std::size_t>(&original - module.code.data()));
}

void Draft::replace(const Instruction& original, Id value) {
  for (; replacements_.contains(value); value = replacements_[value]) {
  }
  if (value == original.result) return;
  replacements_[original.result] = value;
  remove(original);
}

Id Draft::declare(spv::Op op, Id type, const std::vector<Operand>& operands) {
  for (const auto* list : {&code_, &declarations_}) {
    for (const Instruction& known : *list) {
      if (known.op == op && known.type == type && known.operands == operands) return known.result;
    }
  }
  return declarations_.emplace_back(Instruction{op, type, header_[bound_word]++, operands}).result;
}

void Draft::name_arguments() {
  std::set<Id> named;
  for (const Instruction* entry_point : module.all(spv::OpEntryPoint)) {
    const KernelSignature kernel = signature_of(module, *entry_point);
    const Instruction& now = (*this)[*entry_point];
    if (now.op == spv::OpNop) continue;
    const Code parameters = module.parameters_of(now[1]);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (!named.insert(parameters[i].result).second) continue;
      names_.push_back({.op = spv::OpName,
                        .operands = {id_operand(parameters[i].result),
                                     string_operand(kernel.arguments[i].name)}});
    }
  }
  for (Instruction& instruction : code_) {
    if (instruction.op == spv::OpName && (drops_names || named.contains(instruction[0]))) {
      instruction = {};
    }
  }
}

std::vector<Instruction> Draft::finish() {
  name_arguments();
  std::erase_if(code_, [](const Instruction& one) { return one.op == spv::OpNop; });
  code_.insert(std::ranges::find(code_, spv::OpFunction, &Instruction::op), declarations_.begin(),
               declarations_.end());
  code_.insert(std::ranges::find_if_not(code_, comes_before_names), names_.begin(), names_.end());
  for (Instruction& instruction : code_) {
    for (Operand& operand : instruction.operands) {
      while (operand.is_id && !is_annotation(instruction) &&
             replacements_.contains(operand.words[0])) {
        operand.words[0] = replacements_[operand.words[0]];
      }
    }
  }
  return std::move(code_);
}

Words edited(const Module& module, std::string_view kind, std::size_t first, std::size_t end) {
  const std::vector<Edit> edits = list_edits(module, kind);
  Draft draft(module);
  for (std::size_t i = first; i < std::min(end, edits.size()); ++i) edits[i](draft);
  std::vector<Instruction> code = draft.finish();
  remove_dead_edges(code);
  remove_dead_code(code);
  Words words = words_of(draft.header(), code);
  if (!draft.passes.empty()) {
    validate(words);
    words = optimise(words, draft.passes);
    code = parse(words);
    remove_dead_code(code);
    words = words_of(header_of(words), code);
  }
  if (size_of(code) >= size_of(module.code)) throw Error("would be no smaller");
  validate(words);
  return optimise(words, {"compact-ids"});
}

Words with_only_kernels(const Module& module, const std::vector<std::string>& names) {
  Draft draft(module);
  for (const Instruction* entry_point : module.all(spv::OpEntryPoint)) {
    if (std::ranges::count(names, entry_point->string(2)) == 0) draft.remove(*entry_point);
  }
  std::vector<Instruction> code = draft.finish();
  remove_dead_code(code, Bodies::kept);
  Words words = words_of(draft.header(), code);
  validate(words);
  return words;
}

}  // namespace clstress::spirv
