#include "watchdog/breakpoints/basic_blocks.hpp"

#include <Zydis/Zydis.h>

#include <algorithm>
#include <optional>

namespace clstress {
namespace {

using Instruction = ZydisDecodedInstruction;

bool is_padding(const Instruction& instruction) {
  return instruction.mnemonic == ZYDIS_MNEMONIC_NOP || instruction.mnemonic == ZYDIS_MNEMONIC_INT3;
}

bool is_jump(const Instruction& instruction) {
  return instruction.meta.category == ZYDIS_CATEGORY_COND_BR ||
         instruction.meta.category == ZYDIS_CATEGORY_UNCOND_BR;
}

bool ends_block(const Instruction& instruction) {
  return is_jump(instruction) || instruction.meta.category == ZYDIS_CATEGORY_RET ||
         instruction.mnemonic == ZYDIS_MNEMONIC_UD2;
}

// No compiler puts these into a library, but data often decodes as one.
bool is_implausible(const Instruction& instruction) {
  const bool is_two_zeros = instruction.opcode_map == ZYDIS_OPCODE_MAP_DEFAULT &&
                            instruction.opcode == 0 && instruction.length == 2 &&
                            instruction.raw.modrm.mod == 0 && instruction.raw.modrm.reg == 0 &&
                            instruction.raw.modrm.rm == 0;
  return is_two_zeros || instruction.meta.category == ZYDIS_CATEGORY_IO ||
         instruction.meta.category == ZYDIS_CATEGORY_IOSTRINGOP ||
         instruction.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR;
}

// The place that a branch or an operand names, from the end of the instruction.
std::optional<std::int64_t> relative_place(const Instruction& instruction) {
  if ((instruction.attributes & ZYDIS_ATTRIB_IS_RELATIVE) == 0) return std::nullopt;
  const auto& immediate = instruction.raw.imm[0];
  return immediate.is_relative != 0 ? immediate.value.s : instruction.raw.disp.value;
}

}  // namespace

// A sweep from start to end also finds what no branch names: the cases of a jump table and the
// handlers of exceptions. Each follows the end of another block.
std::vector<std::size_t> block_starts(std::span<const std::uint8_t> function) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  std::vector<bool> starts_instruction(function.size());
  std::vector<std::size_t> starts;
  bool between_blocks = false;
  for (std::size_t at = 0; at < function.size();) {
    Instruction instruction;
    const ZyanStatus status = ZydisDecoderDecodeInstruction(&decoder, nullptr, &function[at],
                                                            function.size() - at, &instruction);
    if (ZYAN_FAILED(status) || is_implausible(instruction)) return {};
    starts_instruction[at] = true;
    if (!is_padding(instruction)) {
      if (between_blocks) starts.push_back(at);
      between_blocks = ends_block(instruction);
    }
    at += instruction.length;

    const std::optional<std::int64_t> distance = relative_place(instruction);
    const std::size_t place = distance ? at + static_cast<std::size_t>(*distance) : 0;
    if (place == 0 || place >= function.size()) continue;
    if (!is_jump(instruction) || instruction.raw.imm[0].is_relative == 0) return {};
    starts.push_back(place);
  }
  if (!std::ranges::all_of(starts, [&](std::size_t at) { return starts_instruction[at]; }))
    return {};

  std::erase_if(starts, [&](std::size_t at) { return function[at] == int3; });
  std::ranges::sort(starts);
  starts.erase(std::ranges::unique(starts).begin(), starts.end());
  return starts;
}

}  // namespace clstress
