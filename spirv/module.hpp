// A module's instructions, as SPIRV-Tools parses them, and an index of its ids.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <spirv/unified1/spirv.hpp>

namespace clstress::spirv {

using Id = std::uint32_t;
using Words = std::vector<std::uint32_t>;  // Always in this machine's byte order.

enum HeaderWord : std::uint8_t {
  magic_word,
  version_word,
  generator_word,
  bound_word,
  schema_word
};
constexpr std::size_t header_words = 5;
using Header = std::array<std::uint32_t, header_words>;

struct Operand {
  Words words;
  bool is_id = false;

  bool operator==(const Operand&) const = default;
};
inline Operand id_operand(Id id) { return {{id}, true}; }
Operand string_operand(std::string_view text);

struct Instruction {
  spv::Op op = spv::OpNop;
  Id type = 0;
  Id result = 0;
  std::vector<Operand> operands;  // Those after the type and the result.
  std::string text;               // Disassembled, from the opcode on.
  std::uint32_t line = 0;         // In the case's source.

  std::size_t size() const { return operands.size(); }
  std::uint32_t operator[](std::size_t index) const { return operands.at(index).words.at(0); }
  std::uint64_t number(std::size_t index) const;  // Of one word or two.
  std::string string(std::size_t index) const;
  std::string name() const;  // "OpIAdd"
  // An operand as the disassembler spells it, if no string comes before it.
  std::string spelling(std::size_t index) const;
  bool ends_block() const;
  std::vector<Id> successors() const;  // Of an instruction that ends a block.
};
using Code = std::span<const Instruction>;

// These throw Error with SPIRV-Tools' message. parse() leaves `text` and `line` empty.
std::vector<Instruction> parse(const Words& words);
Header header_of(const Words& words);
Words words_of(const Header& header, Code code);

// Of a valid module.
class Module {
 public:
  Module(const Header& first_words, std::vector<Instruction> instructions);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  const Header header;
  const std::vector<Instruction> code;

  int version() const;  // 140 is SPIR-V 1.4.
  std::uint32_t address_bytes() const { return address_bytes_; }
  const Instruction& operator[](Id id) const { return *definitions_.at(id); }
  const Instruction& type_of(Id value) const { return (*this)[(*this)[value].type]; }
  std::vector<const Instruction*> all(spv::Op op) const;
  std::string name_of(Id id) const;  // Empty if it has none.
  // The instructions that have it as an operand, apart from names and decorations.
  const std::vector<const Instruction*>& users_of(Id id) const;

  // The OpDecorate instructions that apply to it, directly or through a group.
  const std::vector<const Instruction*>& decorations_of(Id id) const;
  const Instruction* decoration(Id id, spv::Decoration which) const;
  bool has_attribute(Id parameter, spv::FunctionParameterAttribute which) const;

  // From its OpFunction to its OpFunctionEnd.
  Code function(Id id) const;
  Code parameters_of(Id function_id) const;
  // The function that an entry point only passes its arguments to, as llvm-spirv makes them; or
  // else the entry point's own.
  Id body_of(const Instruction& entry_point) const;
  // Of an OpExtInst: whether it is one of OpenCL's built-ins, or only debugging information.
  bool is_opencl_call(const Instruction& instruction) const;
  bool is_debug_call(const Instruction& instruction) const;

 private:
  using Lists = std::map<Id, std::vector<const Instruction*>>;

  std::map<Id, const Instruction*> definitions_;
  std::map<Id, std::string> names_;
  Lists decorations_;
  Lists users_;
  std::uint32_t address_bytes_ = 8;
};

// Whether it names or decorates its first operand.
bool is_annotation(const Instruction& instruction);

}  // namespace clstress::spirv
