#include "spirv/file.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cstring>
#include <optional>

#include "core/error.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "spirv/tools.hpp"

namespace clstress::spirv {
namespace {

static_assert(std::endian::native == std::endian::little);

Words with_bytes_swapped(Words words) {
  for (std::uint32_t& word : words) word = __builtin_bswap32(word);
  return words;
}

void check_size(std::size_t bytes) {
  if (bytes > most_module_bytes) {
    throw Error("is larger than the limit of {} MiB for a SPIR-V module", most_module_bytes >> 20);
  }
}

File read_binary(std::string_view bytes) {
  check_size(bytes.size());
  if (bytes.size() % 4 != 0 || bytes.size() <= 4 * header_words) {
    throw Error("is truncated: its {} bytes {}", bytes.size(),
                bytes.size() % 4 != 0 ? "are not a whole number of SPIR-V words"
                                      : "hold no SPIR-V instruction");
  }
  Words words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  if (words[magic_word] == spv::MagicNumber) return {words};
  return {with_bytes_swapped(std::move(words)), true};
}

// What follows "; KEY:" in the comments before the first instruction.
std::string_view stated(std::string_view text, std::string_view key) {
  for (text = trim(text); text.starts_with(';'); text = trim(text)) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::string_view comment = trim(line.substr(1));
    if (comment.starts_with(key)) return trim(comment.substr(key.size()));
    text.remove_prefix(line.size());
  }
  return {};
}

std::optional<std::uint32_t> number_after(std::string_view prefix, std::string_view text,
                                          int base = 10) {
  std::uint32_t number = 0;
  if (!text.starts_with(prefix) ||
      std::from_chars(text.begin() + prefix.size(), text.end(), number, base).ec != std::errc()) {
    return std::nullopt;
  }
  return number;
}

// Devices take few versions, so text that names none gets the first in which it is valid.
void use_least_version(Words& words) {
  for (std::uint32_t minor = 0; minor <= Tools::newest_version / 10 % 10; ++minor) {
    words[version_word] = 1 << 16 | minor << 8;
    try {
      return validate(words);
    } catch (const Error&) {
      continue;
    }
  }
  words[version_word] = 1 << 16 | 2 << 8;
}

File read_text(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw Error("is UTF-16 text; save it as UTF-8");
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (trim(text).empty()) throw Error("is empty");
  if (std::ranges::any_of(text, [](char c) { return c >= 0 && c < '\t'; })) {
    throw Error("is not SPIR-V: it is not text, and lacks the magic number 0x07230203");
  }
  const auto minor = number_after("1.", stated(text, "Version:"));
  File file{.is_big_endian = stated(text, "Byte order:") == "big-endian"};
  Words& words = file.words;
  try {
    words = assemble(text, 100);
  } catch (const Error& error) {
    throw Error("is not valid SPIR-V assembly: {}", error.what());
  }
  check_size(4 * words.size());
  words[generator_word] =
      number_after("0x", stated(text, "Generator:"), 16).value_or(words[generator_word]);
  words[bound_word] =
      std::max(number_after("", stated(text, "Bound:")).value_or(0), words[bound_word]);
  words[schema_word] = number_after("", stated(text, "Schema:")).value_or(0);
  words[version_word] |= minor.value_or(0) << 8;
  if (!minor) use_least_version(words);
  return file;
}

std::string header_text(const File& file) {
  const Words& words = file.words;
  return fmt::format(
      "; SPIR-V\n; Version: 1.{}\n; Generator: {:#010x}\n; Bound: {}\n; Schema: {}\n{}",
      words[version_word] >> 8 & 255, words[generator_word], words[bound_word], words[schema_word],
      file.is_big_endian ? "; Byte order: big-endian\n" : "");
}

struct OpcodeInText {
  std::string_view rest_of_line;
  std::uint32_t line = 0;
};

// The library does not say where in the text each instruction is.
std::vector<OpcodeInText> opcodes_in(std::string_view text) {
  std::vector<OpcodeInText> found;
  std::uint32_t line = 1;
  bool in_string = false, in_comment = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest[0] == '\n') {
      ++line;
      in_comment = false;
    } else if (in_string) {
      in_string = rest[0] != '"';
      if (rest[0] == '\\') ++at;
    } else if (in_comment || rest[0] == ';') {
      in_comment = true;
    } else if (rest[0] == '"') {
      in_string = true;
    } else if (rest.size() > 2 && rest.starts_with("Op") && rest[2] >= 'A' && rest[2] <= 'Z' &&
               (at == 0 || (text[at - 1] != '%' && text[at - 1] != '_' &&
                            std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0))) {
      found.push_back({rest.substr(0, rest.find('\n')), line});
    }
  }
  return found;
}

std::vector<Instruction> parse_with_text(const Words& words) {
  std::vector<Instruction> code = parse(words);
  const std::string text = disassemble(words, false);
  const std::vector<OpcodeInText> opcodes = opcodes_in(text);
  for (std::size_t i = 0; i < code.size(); ++i) code[i].text = opcodes.at(i).rest_of_line;
  return code;
}

std::vector<Instruction> parse_or_explain(const Words& words) {
  const std::uint32_t version = words[version_word];
  const std::string library = "SPIRV-Tools " + std::string(spvSoftwareVersionString());
  if ((version & 0xffff00ff) != 1 << 16 || (version >> 8 & 255) > Tools::newest_version / 10 % 10) {
    throw Error("claims the SPIR-V version {}.{} ({:#010x}), which {} does not know",
                version >> 16 & 255, version >> 8 & 255, version, library);
  }
  try {
    return parse_with_text(words);
  } catch (const Error& error) {
    const std::string_view why = error.what();
    if (contains(why, "End of input reached")) throw Error("is truncated: {}", why);
    // Whatever is new in a module comes with a capability or a set of instructions.
    if (contains(why, "Invalid capability") ||
        contains(why, "Invalid extended instruction import")) {
      throw Error("is damaged, or needs clstress built with a newer library than {}: {}", library,
                  why);
    }
    throw Error("is not valid SPIR-V: {}", why);
  }
}

void require_opencl(const std::vector<Instruction>& code) {
  for (const Instruction& instruction : code) {
    const bool is_foreign =
        (instruction.op == spv::OpMemoryModel &&
         (instruction[1] != spv::MemoryModelOpenCL ||
          (instruction[0] != spv::AddressingModelPhysical32 &&
           instruction[0] != spv::AddressingModelPhysical64))) ||
        (instruction.op == spv::OpEntryPoint && instruction[0] != spv::ExecutionModelKernel);
    if (is_foreign) {
      throw Error("is SPIR-V for Vulkan or OpenGL, not for OpenCL: it has {}", instruction.text);
    }
  }
}

}  // namespace

File read_module_file(std::string_view bytes) {
  return has_spirv_magic(bytes) ? read_binary(bytes) : read_text(bytes);
}

std::string binary_of(const File& file) {
  const Words words = file.is_big_endian ? with_bytes_swapped(file.words) : file.words;
  return {reinterpret_cast<const char*>(words.data()), 4 * words.size()};
}

std::string exact_text_of(const File& file) {
  std::string text = header_text(file) + disassemble(file.words, false);
  try {
    if (read_text(text).words == file.words) return text;
  } catch (const Error&) {
    text.clear();
  }
  // Assembly loses some bits, such as those after the end of a string, but it can list words.
  text = header_text(file);
  for (const Instruction& instruction : parse_with_text(file.words)) {
    const Words words = words_of({}, {&instruction, 1});
    for (const std::uint32_t word : std::span(words).subspan(header_words)) {
      text += fmt::format("!{} ", word);
    }
    text += fmt::format("; {}\n", instruction.text);
  }
  return text;
}

std::string readable_text_of(const File& file) {
  return header_text(file) + disassemble(file.words, true);
}

std::unique_ptr<const Module> load_valid_module(const File& file, std::string_view source) {
  std::vector<Instruction> code = parse_or_explain(file.words);
  require_opencl(code);
  try {
    validate(file.words);
  } catch (const Error& error) {
    const bool may_be_cut = code.empty() || code.back().op != spv::OpFunctionEnd ||
                            contains(error.what(), "have not been defined");
    throw Error("is {}not valid SPIR-V: {}", may_be_cut ? "truncated, or " : "", error.what());
  }
  const std::vector<OpcodeInText> written = opcodes_in(has_spirv_magic(source) ? "" : source);
  for (std::uint32_t i = 0; i < code.size(); ++i) {
    code[i].line = written.size() == code.size() ? written[i].line : header_words + 1 + i;
  }
  return std::make_unique<Module>(header_of(file.words), std::move(code));
}

}  // namespace clstress::spirv
