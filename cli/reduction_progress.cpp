#include "cli/reduction_progress.hpp"

#include "cli/terminal.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "core/units.hpp"

namespace clstress::cli {

std::string source_size_text(const TestCase& test) {
  const std::size_t lines = split(test.source, '\n').size();
  return fmt::format("{} line{} ({} bytes)", lines, lines == 1 ? "" : "s", test.source.size());
}

ReductionProgress::ReductionProgress(const TestCase& input, bool may_be_live)
    : input_bytes_(std::max<std::size_t>(input.source.size(), 1)),
      live_(may_be_live && is_terminal(stderr)) {}

void ReductionProgress::operator()(const Reduction& best, const std::string& pass) {
  constexpr double line_interval = 5;
  const double seconds = watch_.seconds();
  const std::string line = fmt::format(
      "{}  {}, {}% of the input; test {}: {}", duration_text(seconds), source_size_text(best.test),
      100 * best.test.source.size() / input_bytes_, best.tests, pass);
  if (live_) {
    std::fprintf(stderr, "\r\033[K%s", line.c_str());
  } else if (seconds >= next_line_) {
    log::info("{}", line);
    next_line_ = seconds + line_interval;
  } else {
    log::debug("{}", line);
  }
}

void ReductionProgress::clear() const {
  if (live_) std::fputs("\r\033[K", stderr);
}

}  // namespace clstress::cli
