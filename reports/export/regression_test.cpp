#include "reports/export/regression_test.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/installation.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "reports/commands.hpp"
#include "reports/escape.hpp"
#include "reports/export/formats.hpp"
#include "reports/privacy.hpp"
#include "reports/wording.hpp"

namespace clstress {
namespace exported {
namespace {

std::string hyphenated_words(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string words;
  for (const char c : lower_case(text.substr(0, longest))) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      words += c;
    } else if (!words.empty() && !words.ends_with('-')) {
      words += '-';
    }
  }
  if (words.ends_with('-')) words.pop_back();
  return words;
}

// The name that someone gave the finding's folder, or else its culprit and id.
std::string stem_of(const Finding& finding) {
  std::string folder = hyphenated_words(fs::canonical(finding.dir).filename().string());
  if (!folder.empty() && folder != finding.id) return folder;
  const std::string what =
      finding.culprit.name.empty() ? std::string(name_of(finding.kind)) : finding.culprit.name;
  return hyphenated_words(hyphenated_words(what) + " " + finding.id);
}

void refuse_what_no_format_has(const Finding& finding) {
  const TestCase& repro = finding.repro;
  if (finding.kind == FindingKind::slow_compile)
    throw Inexpressible("its build is only slow, and the test would not measure time");
  if (finding.needs_warm_worker)
    throw Inexpressible("it fails only after other builds in the same process; send its repro.c");
  if (repro.launch.load && repro.launch.load->builders > 1)
    throw Inexpressible("it needs several threads that build at once; send its repro.c");
  const auto reads_file = [](const std::string& option) {
    return option.starts_with("-I") || option.starts_with("-include");
  };
  if (contains(repro.source, "include") &&
      std::ranges::any_of(split_words(build_options(finding.target, repro)), reads_file)) {
    throw Inexpressible("its kernel includes other files; reduce it first");
  }
}

}  // namespace

std::vector<std::string> description_lines(const Finding& finding) {
  std::vector<std::string> lines{finding.title, finding.culprit.evidence};
  std::vector<std::string> variables;
  for (const auto& [name, value] : finding.target.environment)
    variables.push_back(name + "=" + value);
  if (!variables.empty()) lines.push_back("Seen with " + join(variables, " ") + ".");
  lines.push_back(captured_data_text(finding));
  lines.push_back(fmt::format("Found by the fuzzer clstress {}.", clstress_version()));
  std::erase(lines, "");
  for (std::string& line : lines) line = c_comment(printable_line(line));
  return lines;
}

bool must_be_refused(const Finding& finding, Parser& parser) {
  if (finding.kind == FindingKind::accepts_invalid) return true;
  if (finding.diagnostic.empty()) return false;
  if (!parser.check(finding.repro).compiles()) return true;
  throw Inexpressible(fmt::format(
      "a sound compiler may accept or refuse its kernel ({}), and the test must expect one",
      printable_line(finding.diagnostic)));
}

}  // namespace exported

RegressionTest regression_test(const Finding& finding, TestFormat format, Parser& parser) try {
  exported::refuse_what_no_format_has(finding);
  const std::string stem = exported::stem_of(finding);
  const Finding shown = anonymous(finding);
  if (format == TestFormat::piglit) return exported::piglit_test(shown, stem, parser);
  if (format == TestFormat::pocl) return exported::pocl_test(shown, stem);
  return exported::lit_test(shown, stem, parser);
} catch (const exported::Inexpressible& why) {
  throw Error("{} cannot be a {} test: {}", finding.dir, name_of(format), why.what());
}

}  // namespace clstress
