// A test for LLVM's lit: of `opt` or `llc` on the culprit's IR, or of Clang's front end.
//
// lit runs a RUN line in a shell, and a finding may come from someone else. So each word that goes
// into one is checked against the few forms that we write.
#include <algorithm>
#include <array>
#include <regex>

#include "core/ir_files.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "reports/commands.hpp"
#include "reports/escape.hpp"
#include "reports/export/formats.hpp"

namespace clstress::exported {
namespace {

void require_form(const std::string& word, const std::regex& form) {
  constexpr std::size_t longest = 200;
  if (word.size() > longest || !std::regex_match(word, form))
    throw Inexpressible("a RUN line may not hold " + printable_line(word));
}

// lit looks for its keywords anywhere in a file, until it meets "END.".
std::string lit_file(const std::string& comment, const std::string& run_line,
                     const Finding& finding, std::string_view code) {
  constexpr std::array keywords{
      "RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "ALLOW_RETRIES:", "END."};
  std::string rest;
  for (const std::string& line : description_lines(finding)) {
    rest += fmt::format("{} {}\n", comment, replace_all(line, "\\", "/"));
  }
  // Clang takes a byte order mark only at the start of a file.
  if (code.starts_with("\xEF\xBB\xBF")) code.remove_prefix(3);
  rest.append("\n").append(code);
  const bool has_keyword =
      std::ranges::any_of(keywords, [&](const char* keyword) { return contains(rest, keyword); });
  return fmt::format("{} RUN: {}\n{}\n{}", comment, run_line,
                     has_keyword ? comment + " END.\n" : "", rest);
}

std::string back_end_folder(const std::string& command) {
  if (contains(command, "r600") || contains(command, "amdgcn")) return "/AMDGPU";
  if (contains(command, "nvptx")) return "/NVPTX";
  return contains(command, "spirv") ? "/SPIRV" : "";
}

RegressionTest ir_test(const Finding& finding, const std::string& stem) {
  static const std::regex tool("llc|opt");
  static const std::regex flag(
      R"(-(mtriple|mcpu|filetype)=[\w.-]+|-passes=[\w<>-]+|-O[0-3]|-disable-output)"
      R"(|-verify-machineinstrs|-global-isel|-global-isel-abort=\d)");
  const std::string& command = finding.culprit.command;
  std::vector<std::string> words = split_words(replace_all(command, " -o /dev/null", ""));
  std::erase(words, llvm_ir_file);
  if (words.empty()) throw Inexpressible("its command names no tool");
  for (const std::string& word : words) require_form(word, &word == words.data() ? tool : flag);
  const bool is_llc = words.front() == "llc";
  return {.files = {{stem + ".ll",
                     lit_file(";", shell_line(words) + " < %s" + (is_llc ? " -o /dev/null" : ""),
                              finding, finding.culprit.ir)}},
          .place = is_llc ? "llvm/test/CodeGen" + back_end_folder(command)
                          : "the pass's folder under llvm/test/Transforms"};
}

RegressionTest front_end_test(const Finding& finding, const std::string& stem, Parser& parser) {
  static const std::regex triple_form(R"([\w.-]+)");
  static const std::regex flag(R"(-cl-[\w.=+-]+|-[DU][\w.=+-]*|[\w.=+]+|-w|-W[\w=-]+|-O[0-3]|-g)");
  constexpr std::string_view target_flag = "--target=";
  std::string triple = "spir64-unknown-unknown";
  for (const std::string& word : finding.target.command) {
    if (word.starts_with(target_flag)) triple = word.substr(target_flag.size());
  }
  require_form(triple, triple_form);
  std::string line = fmt::format("{}%clang_cc1 -triple {} -finclude-default-header",
                                 must_be_refused(finding, parser) ? "not " : "", triple);
  line += " -fdeclare-opencl-builtins";
  for (const std::string& option : split_words(build_options(finding.target, finding.repro))) {
    require_form(option, flag);
    line += option == "-g" ? " -debug-info-kind=limited" : " " + option;
  }
  line += " -emit-llvm -o /dev/null %s";
  return {.files = {{stem + ".cl", lit_file("//", line, finding, finding.repro.source)}},
          .place = finding.culprit.name == "Clang CodeGen" ? "clang/test/CodeGenOpenCL"
                                                           : "clang/test/SemaOpenCL"};
}

}  // namespace

RegressionTest lit_test(const Finding& finding, const std::string& stem, Parser& parser) {
  const Culprit& culprit = finding.culprit;
  if (!culprit.command.empty() && !culprit.ir.empty()) return ir_test(finding, stem);
  if (culprit.name.starts_with("Clang ")) return front_end_test(finding, stem, parser);
  throw Inexpressible(
      finding.target.kind == TargetKind::offline
          ? "no opt or llc line shows it; those tools must be installed beside its Clang"
          : "it fails in a driver, outside Clang's front end; try --as piglit or --as pocl");
}

}  // namespace clstress::exported
