// spirv-opt's own passes for this leave a module alone if it has physical addresses.
#include <algorithm>
#include <set>

#include <spirv/unified1/OpenCL.std.h>

#include "spirv/blocks.hpp"
#include "spirv/edits/edits.hpp"

namespace clstress::spirv {
namespace {

void remove_dead_edges_in(std::span<Instruction> function) {
  std::map<Id, std::set<Id>> predecessors;
  std::set<Id> reached;
  for (const Code block : ordered_blocks(function)) {
    reached.insert(block.front().result);
    for (const Id next : block.back().successors()) predecessors[next].insert(block.front().result);
  }
  Id block = 0;
  for (Instruction& instruction : function.first(function.size() - 1)) {
    if (instruction.op == spv::OpLabel) block = instruction.result;
    if (block != 0 && !reached.contains(block)) instruction = {};
    if (instruction.op != spv::OpPhi) continue;
    std::vector<Operand> kept;
    for (std::size_t i = 0; i < instruction.size(); i += 2) {
      if (!predecessors[block].contains(instruction[i + 1])) continue;
      kept.insert(kept.end(), {instruction.operands[i], instruction.operands[i + 1]});
    }
    instruction.operands = std::move(kept);
  }
}

}  // namespace

bool has_side_effects(const Instruction& instruction) {
  const spv::Op op = instruction.op;
  if (op == spv::OpExtInst) {
    // This range holds all that only store or print.
    return instruction[1] >= OpenCLLIB::Vstoren && instruction[1] <= OpenCLLIB::Prefetch;
  }
  return instruction.result == 0 || op == spv::OpFunctionCall ||
         (op >= spv::OpAtomicLoad && op <= spv::OpAtomicXor) ||
         (op >= spv::OpGroupAsyncCopy && op != spv::OpPtrEqual && op != spv::OpPtrNotEqual);
}

void remove_dead_edges(std::vector<Instruction>& code) {
  for (auto first = code.begin(), at = first; at != code.end(); ++at) {
    if (at->op == spv::OpFunction) first = at;
    if (at->op == spv::OpFunctionEnd) remove_dead_edges_in({first, at + 1});
  }
  std::erase_if(code, [](const Instruction& one) { return one.op == spv::OpNop; });
}

void remove_dead_code(std::vector<Instruction>& code, Bodies bodies) {
  std::map<Id, std::size_t> definitions;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].result != 0) definitions[code[i].result] = i;
  }
  std::vector<bool> is_live(code.size());
  std::vector<std::size_t> waiting;
  const auto keep = [&](std::size_t index) {
    if (!is_live[index]) waiting.push_back(index);
    is_live[index] = true;
  };
  const auto keep_id = [&](Id id) {
    if (definitions.contains(id)) keep(definitions[id]);
  };
  // These are kept only for the sake of their first operand.
  const auto describes_another = [](const Instruction& one) {
    return is_annotation(one) || one.op == spv::OpExecutionMode ||
           one.op == spv::OpExecutionModeId || one.op == spv::OpTypeForwardPointer;
  };
  const auto keep_all_needed = [&] {
    while (!waiting.empty()) {
      const std::size_t index = waiting.back();
      waiting.pop_back();
      const Instruction& live = code[index];
      keep_id(live.type);
      // An entry point's list of variables does not keep them.
      for (const Operand& operand :
           std::span(live.operands).first(live.op == spv::OpEntryPoint ? 2 : live.size())) {
        if (operand.is_id) keep_id(operand.words[0]);
      }
      for (std::size_t i = index;
           live.op == spv::OpFunction && code[i++].op != spv::OpFunctionEnd;) {
        if (bodies == Bodies::kept || code[i].op == spv::OpFunctionParameter ||
            code[i].op == spv::OpLabel || has_side_effects(code[i])) {
          keep(i);
        }
      }
    }
  };
  for (std::size_t i = 0; i < code.size() && code[i].op != spv::OpFunction; ++i) {
    if (code[i].result == 0 && !describes_another(code[i])) keep(i);
  }
  keep_all_needed();
  const auto is_live_id = [&](Id id) {
    return definitions.contains(id) && is_live[definitions[id]];
  };
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (describes_another(code[i]) && is_live_id(code[i][0])) keep(i);
  }
  keep_all_needed();

  std::vector<Instruction> kept;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (!is_live[i]) continue;
    std::vector<Operand>& operands = kept.emplace_back(std::move(code[i])).operands;
    if (kept.back().op != spv::OpEntryPoint) continue;
    std::erase_if(operands,
                  [&](const Operand& one) { return one.is_id && !is_live_id(one.words[0]); });
  }
  code = std::move(kept);
}

}  // namespace clstress::spirv
