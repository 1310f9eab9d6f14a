#include "spirv/tools.hpp"

#include <algorithm>

#include <spirv/unified1/OpenCL.std.h>
#include <spirv-tools/optimizer.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clstress::spirv {
namespace {

spv_target_env environment_of(int version) {
  constexpr std::array environments{
      SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_UNIVERSAL_1_3,
      SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6};
  return environments.at((std::clamp(version, 100, Tools::newest_version) - 100) / 10);
}

int version_of(const Words& words) {
  return 100 + 10 * static_cast<int>(words.at(version_word) >> 8 & 255);
}

// The library quotes the instruction on a line of its own.
std::string on_one_line(std::string_view message) {
  constexpr std::size_t longest = 300;
  std::vector<std::string> lines;
  for (std::string_view line : split(message, '\n')) {
    line = trim(line);
    if (line.ends_with('.') || line.ends_with(':')) line.remove_suffix(1);
    if (!line.empty()) lines.emplace_back(line);
  }
  const std::string joined = join(lines, ": ");
  return joined.size() > longest ? joined.substr(0, longest) + "..." : joined;
}

// Clang's back end writes two things that spirv-val accepts today, but did not in 2023: a null
// constant as a struct's index, and a pointer to an array as printf's format.
Words without_later_allowances(const Words& words) {
  std::vector<Instruction> code = parse(words);
  std::map<Id, const Instruction*> defined;
  const auto definition = [&](Id id) -> const Instruction& {
    static const Instruction none;
    return defined.contains(id) ? *defined[id] : none;
  };
  for (Instruction& in : code) {
    if (in.result != 0) defined[in.result] = &in;
    const Instruction& type = definition(in.type);
    if (in.op == spv::OpConstantNull && type.op == spv::OpTypeInt && type[0] <= 64) {
      in = {spv::OpConstant, in.type, in.result, {{Words((type[0] + 31) / 32)}}};
    } else if (in.op == spv::OpExtInst && in[1] == OpenCLLIB::Printf && in.size() > 2) {
      const Instruction& format = definition(definition(in[2]).type);
      if (format.op != spv::OpTypePointer || definition(format[1]).op != spv::OpTypeArray) continue;
      const bool are_defined = std::ranges::all_of(
          std::span(in.operands).subspan(2),
          [&](const Operand& one) { return definition(one.words[0]).type != 0; });
      if (are_defined) in = {spv::OpUndef, in.type, in.result};
    }
  }
  return words_of(header_of(words), code);
}

}  // namespace

Tools::Tools(int version) : context_(spvContextCreate(environment_of(version))) {}

Tools::~Tools() {
  spvDiagnosticDestroy(diagnostic_);
  spvContextDestroy(context_);
}

void Tools::check(spv_result_t result) const {
  if (result == SPV_SUCCESS) return;
  if (diagnostic_ == nullptr) throw Error("SPIRV-Tools gives no reason");
  throw Error(
      "{}{}",
      diagnostic_->isTextSource ? fmt::format("line {}: ", diagnostic_->position.line + 1) : "",
      on_one_line(diagnostic_->error));
}

void validate(const Words& words) {
  Tools tools(version_of(words));
  const Words checked = without_later_allowances(words);
  tools.check(
      spvValidateBinary(tools.context(), checked.data(), checked.size(), tools.diagnostic()));
}

Words assemble(std::string_view text, int version) {
  Tools tools;
  spv_binary binary = nullptr;
  const std::string terminated(text);
  tools.check(spvTextToBinaryWithOptions(tools.context(), terminated.c_str(), terminated.size(),
                                         SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS, &binary,
                                         tools.diagnostic()));
  Words words(binary->code, binary->code + binary->wordCount);
  spvBinaryDestroy(binary);
  words.at(version_word) = static_cast<std::uint32_t>(version / 100 << 16 | version / 10 % 10 << 8);
  return words;
}

std::string disassemble(const Words& words, bool with_names) {
  Tools tools;
  spv_text made = nullptr;
  const std::uint32_t options =
      SPV_BINARY_TO_TEXT_OPTION_NO_HEADER |
      (with_names ? SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT
                  : 0);
  tools.check(spvBinaryToText(tools.context(), words.data(), words.size(), options, &made,
                              tools.diagnostic()));
  std::string text(made->str, made->length);
  spvTextDestroy(made);
  return text;
}

Words optimise(const Words& words, const std::vector<std::string>& passes) {
  spvtools::Optimizer optimiser(environment_of(version_of(words)));
  std::string complaint;
  optimiser.SetMessageConsumer([&](spv_message_level_t /*level*/, const char* /*source*/,
                                   const spv_position_t& /*position*/,
                                   const char* message) { complaint = on_one_line(message); });
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  Words result;
  const auto is_known = [&](const std::string& pass) {
    return optimiser.RegisterPassFromFlag("--" + pass);
  };
  if (!std::ranges::all_of(passes, is_known) ||
      !optimiser.Run(words.data(), words.size(), &result, options)) {
    throw Error("makes spirv-opt fail: {}", complaint);
  }
  return result;
}

}  // namespace clstress::spirv
