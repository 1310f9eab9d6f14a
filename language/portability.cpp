#include "language/portability.hpp"

#include <algorithm>
#include <set>

#include "core/cxx_for_opencl.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "language/edits.hpp"
#include "language/tokens.hpp"

namespace clstress {
namespace {

using Names = std::set<std::string, std::less<>>;

bool is_listed(std::string_view word, std::string_view list) {
  return contains(list, fmt::format(" {} ", word));
}

bool is_vendor_identifier(std::string_view word) {
  return word.starts_with("__") &&
         !is_listed(word,
                    " __kernel __global __local __constant __private __generic __read_only "
                    "__write_only __read_write __attribute__ __VA_ARGS__ ");
}

bool is_standard_option(std::string_view word, const Dialect& dialect) {
  if (word == "-cl-kernel-arg-info") return dialect.has_version(120);
  if (word == "-cl-uniform-work-group-size" || word == "-g") return dialect.has_version(200);
  return is_listed(word,
                   " -w -cl-opt-disable -cl-mad-enable -cl-no-signed-zeros "
                   "-cl-unsafe-math-optimizations -cl-finite-math-only -cl-fast-relaxed-math "
                   "-cl-single-precision-constant -cl-denorms-are-zero -cl-std=CL1.1 "
                   "-cl-std=CL1.2 -cl-std=CL2.0 -cl-std=CL3.0 -cl-std=CLC++ -cl-std=CLC++1.0 "
                   "-cl-std=CLC++2021 ");
}

// Adds the names that -D defines to `macros`. Drivers differ in how they split quoted options.
bool has_standard_options(const std::string& options, const Dialect& dialect, Names& macros) {
  if (options.find_first_of("\"'\\\t\r\n") != std::string::npos) return false;
  if (!has_version_of(options, dialect)) return false;
  const std::vector<std::string> words = split_words(options);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!words[i].starts_with("-D")) {
      if (!is_standard_option(words[i], dialect)) return false;
      continue;
    }
    if (words[i].size() == 2 && i + 1 == words.size()) return false;
    const std::string macro = words[i].size() == 2 ? words[++i] : words[i].substr(2);
    if (contains(macro, "__")) return false;
    macros.insert(macro.substr(0, macro.find('=')));
  }
  return std::ranges::count_if(words, [](auto& word) { return word.starts_with("-cl-std"); }) <= 1;
}

// `rest` is what follows the # on its line.
bool is_portable_directive(std::span<const Token> rest, const Names& macros) {
  if (rest.empty()) return true;
  const std::string_view name = rest[0].text;
  if (name == "pragma") {
    return rest.size() > 1 && is_listed(rest[1].text, " OPENCL unroll nounroll ") &&
           std::ranges::none_of(rest, [](const Token& token) {
             return token.text.starts_with("cl_") && !token.text.starts_with("cl_khr_");
           });
  }
  if (!is_listed(name, " if ifdef ifndef elif "))
    return is_listed(name, " define undef else endif error ");
  return std::ranges::all_of(rest.subspan(1), [&](const Token& token) {
    return token.kind != TokenKind::word || token.text == "defined" ||
           (macros.contains(token.text) && !lower_case(token.text).starts_with("cl_"));
  });
}

// `rest` is what follows __attribute__.
bool is_portable_attribute(std::span<const Token> rest) {
  int depth = 0;
  for (const Token& token : rest) {
    depth += static_cast<int>(token.text == "(") - static_cast<int>(token.text == ")");
    if (depth == 0) break;
    if (depth == 2 && token.kind == TokenKind::word &&
        !is_listed(token.text,
                   " aligned packed reqd_work_group_size work_group_size_hint "
                   "vec_type_hint opencl_unroll_hint noinline always_inline ")) {
      return false;
    }
  }
  return true;
}

// The tokens after `at` on its line, which backslashes continue.
std::span<const Token> rest_of_line(std::span<const Token> tokens, std::size_t at,
                                    std::string_view source) {
  std::size_t end = at + 1;
  for (; end < tokens.size(); ++end) {
    const Token& last = tokens[end - 1];
    const std::string_view gap =
        source.substr(last.range.end, tokens[end].range.begin - last.range.end);
    if (contains(gap, "\n") && last.text != "\\" && !contains(gap, "\\")) break;
  }
  return tokens.subspan(at + 1, end - at - 1);
}

}  // namespace

bool is_portable(const TestCase& test, const Dialect& dialect) {
  Names macros;
  if (!has_standard_options(test.options, dialect, macros)) return false;
  if (is_spirv(test.source)) return true;
  if (test.source.starts_with("\xEF\xBB\xBF") || contains(test.source, {"\0", 1})) return false;
  std::vector<Token> tokens = tokenize(test.source);
  std::erase_if(tokens, [](const Token& token) { return token.kind == TokenKind::comment; });
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    if (tokens[i - 2].text == "#" && tokens[i - 1].text == "define") macros.emplace(tokens[i].text);
  }
  std::size_t directive_end = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (is_vendor_identifier(text) ||
        std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; }))
      return false;
    if (text == "__attribute__" && !is_portable_attribute(std::span(tokens).subspan(i + 1)))
      return false;
    if (text != "#" || i < directive_end) continue;
    const std::span<const Token> rest = rest_of_line(tokens, i, test.source);
    if (!is_portable_directive(rest, macros)) return false;
    directive_end = i + 1 + rest.size();
  }
  return true;
}

bool has_portable_meaning(TestCase test, const Dialect& dialect) {
  for (const char* option : {"-Werror", "-cl-fp32-correctly-rounded-divide-sqrt"}) {
    test.options = replace_all(" " + test.options + " ", fmt::format(" {} ", option), " ");
  }
  std::vector<Edit> edits;
  for (const Token& token : tokenize(test.source)) {
    if (is_listed(token.text, " __inline __inline__ __restrict __restrict__ __const __const__ ")) {
      edits.push_back({token.range, " "});
    }
  }
  test.source = apply_edits(test.source, std::move(edits)).value_or(test.source);
  return is_portable(test, dialect);
}

bool has_version_of(const std::string& options, const Dialect& dialect) {
  // The first C++ for OpenCL is built on OpenCL C 2.0, of which it needs the generic address space.
  return dialect.has_version(language_version(options).value_or(dialect.default_version())) ||
         (is_cxx(options) && dialect.has("__opencl_c_generic_address_space"));
}

bool has_64_bit_integers(const Dialect& dialect) {
  return !dialect.embedded_profile || dialect.has("cles_khr_int64") ||
         dialect.has("__opencl_c_int64");
}

}  // namespace clstress
