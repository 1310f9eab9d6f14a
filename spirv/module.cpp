#include "spirv/module.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"
#include "spirv/tools.hpp"

namespace clstress::spirv {
namespace {

spv_result_t append_instruction(void* list, const spv_parsed_instruction_t* parsed) {
  Instruction instruction{static_cast<spv::Op>(parsed->opcode), parsed->type_id, parsed->result_id};
  for (const spv_parsed_operand_t& operand :
       std::span(parsed->operands, parsed->num_operands)
           .subspan((parsed->type_id != 0 ? 1 : 0) + (parsed->result_id != 0 ? 1 : 0))) {
    const std::uint32_t* first = parsed->words + operand.offset;
    instruction.operands.push_back({{first, first + operand.num_words},
                                    operand.type == SPV_OPERAND_TYPE_ID ||
                                        operand.type == SPV_OPERAND_TYPE_TYPE_ID ||
                                        operand.type == SPV_OPERAND_TYPE_SCOPE_ID ||
                                        operand.type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID});
  }
  static_cast<std::vector<Instruction>*>(list)->push_back(std::move(instruction));
  return SPV_SUCCESS;
}

const std::vector<const Instruction*>& listed_under(
    Id id, const std::map<Id, std::vector<const Instruction*>>& lists) {
  static const std::vector<const Instruction*> none;
  const auto found = lists.find(id);
  return found != lists.end() ? found->second : none;
}

}  // namespace

Operand string_operand(std::string_view text) {
  Words words(text.size() / 4 + 1);
  std::memcpy(words.data(), text.data(), text.size());
  return {words};
}

std::uint64_t Instruction::number(std::size_t index) const {
  const Words& words = operands.at(index).words;
  return words.at(0) | (words.size() > 1 ? std::uint64_t{words[1]} << 32 : 0);
}

std::string Instruction::string(std::size_t index) const {
  return reinterpret_cast<const char*>(operands.at(index).words.data());
}

std::string Instruction::name() const { return std::string("Op") + spvOpcodeString(op); }

std::string Instruction::spelling(std::size_t index) const {
  return std::string(split(text, ' ').at(index + (type != 0 ? 2 : 1)));
}

bool Instruction::ends_block() const { return op >= spv::OpBranch && op <= spv::OpUnreachable; }

std::vector<Id> Instruction::successors() const {
  std::vector<Id> blocks;
  if (op != spv::OpBranch && op != spv::OpBranchConditional && op != spv::OpSwitch) return blocks;
  for (std::size_t i = op == spv::OpBranch ? 0 : 1; i < size(); ++i) {
    if (operands[i].is_id) blocks.push_back((*this)[i]);
  }
  return blocks;
}

std::vector<Instruction> parse(const Words& words) {
  std::vector<Instruction> code;
  Tools tools;
  tools.check(spvBinaryParse(tools.context(), &code, words.data(), words.size(), nullptr,
                             append_instruction, tools.diagnostic()));
  return code;
}

Header header_of(const Words& words) {
  Header header{};
  std::copy_n(words.begin(), header_words, header.begin());
  return header;
}

Words words_of(const Header& header, Code code) {
  Words words(header.begin(), header.end());
  for (const Instruction& instruction : code) {
    const std::size_t first = words.size();
    words.push_back(instruction.op);
    if (instruction.type != 0) words.push_back(instruction.type);
    if (instruction.result != 0) words.push_back(instruction.result);
    for (const Operand& operand : instruction.operands) {
      words.insert(words.end(), operand.words.begin(), operand.words.end());
    }
    words[first] |= static_cast<std::uint32_t>(words.size() - first) << spv::WordCountShift;
  }
  return words;
}

bool is_annotation(const Instruction& instruction) {
  constexpr std::array annotations{spv::OpName,
                                   spv::OpMemberName,
                                   spv::OpDecorate,
                                   spv::OpDecorateId,
                                   spv::OpDecorateString,
                                   spv::OpMemberDecorate,
                                   spv::OpMemberDecorateString};
  return std::ranges::count(annotations, instruction.op) != 0;
}

Module::Module(const Header& first_words, std::vector<Instruction> instructions)
    : header(first_words), code(std::move(instructions)) {
  for (const Instruction& instruction : code) {
    if (instruction.result != 0) definitions_[instruction.result] = &instruction;
    if (instruction.op == spv::OpName) {
      names_[instruction[0]] = instruction.string(1);
    } else if (instruction.op == spv::OpDecorate || instruction.op == spv::OpDecorateId) {
      decorations_[instruction[0]].push_back(&instruction);
    } else if (instruction.op == spv::OpGroupDecorate) {
      for (std::size_t i = 1; i < instruction.size(); ++i) {
        std::ranges::copy(std::vector(decorations_[instruction[0]]),
                          std::back_inserter(decorations_[instruction[i]]));
      }
    } else if (instruction.op == spv::OpMemoryModel) {
      address_bytes_ = instruction[0] == spv::AddressingModelPhysical32 ? 4 : 8;
    } else if (!is_annotation(instruction)) {
      for (const Operand& operand : instruction.operands) {
        if (operand.is_id) users_[operand.words[0]].push_back(&instruction);
      }
    }
  }
}

int Module::version() const {
  return static_cast<int>((header[version_word] >> 16 & 255) * 100 +
                          (header[version_word] >> 8 & 255) * 10);
}

std::vector<const Instruction*> Module::all(spv::Op op) const {
  std::vector<const Instruction*> found;
  for (const Instruction& instruction : code) {
    if (instruction.op == op) found.push_back(&instruction);
  }
  return found;
}

std::string Module::name_of(Id id) const { return names_.contains(id) ? names_.at(id) : ""; }

const std::vector<const Instruction*>& Module::users_of(Id id) const {
  return listed_under(id, users_);
}

const std::vector<const Instruction*>& Module::decorations_of(Id id) const {
  return listed_under(id, decorations_);
}

const Instruction* Module::decoration(Id id, spv::Decoration which) const {
  for (const Instruction* one : decorations_of(id)) {
    if ((*one)[1] == which) return one;
  }
  return nullptr;
}

bool Module::has_attribute(Id parameter, spv::FunctionParameterAttribute which) const {
  return std::ranges::any_of(decorations_of(parameter), [&](const Instruction* one) {
    return (*one)[1] == spv::DecorationFuncParamAttr && (*one)[2] == which;
  });
}

Code Module::function(Id id) const {
  const Instruction* first = &(*this)[id];
  const Instruction* last = first;
  while (last->op != spv::OpFunctionEnd) ++last;
  return {first, last + 1};
}

Code Module::parameters_of(Id function_id) const {
  const Instruction* first = &(*this)[function_id] + 1;
  const Instruction* end = first;
  while (end->op == spv::OpFunctionParameter) ++end;
  return {first, end};
}

Id Module::body_of(const Instruction& entry_point) const {
  const Id own = entry_point[1];
  const Code parameters = parameters_of(own);
  std::vector<const Instruction*> body;
  for (const Instruction& instruction : function(own).subspan(1 + parameters.size())) {
    if (instruction.op != spv::OpLine && instruction.op != spv::OpNoLine &&
        !is_debug_call(instruction)) {
      body.push_back(&instruction);
    }
  }
  const bool only_calls = body.size() == 4 && body[1]->op == spv::OpFunctionCall &&
                          body[2]->op == spv::OpReturn &&
                          std::ranges::equal(parameters, std::span(body[1]->operands).subspan(1),
                                             [](const Instruction& own_one, const Operand& passed) {
                                               return own_one.result == passed.words[0];
                                             });
  return only_calls ? (*body[1])[0] : own;
}

bool Module::is_opencl_call(const Instruction& instruction) const {
  return instruction.op == spv::OpExtInst && (*this)[instruction[0]].string(0) == "OpenCL.std";
}

bool Module::is_debug_call(const Instruction& instruction) const {
  if (instruction.op != spv::OpExtInst) return false;
  const std::string set = (*this)[instruction[0]].string(0);
  return set.starts_with("NonSemantic.") || contains(set, "DebugInfo");
}

}  // namespace clstress::spirv
