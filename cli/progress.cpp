#include "cli/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <numeric>

#include "cli/summaries.hpp"
#include "cli/terminal.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "core/units.hpp"

namespace clstress::cli {
namespace {

// With line wrap off, a terminal writes all the rest of a long line over its last column.
std::string cut_to_width(std::string_view line, std::size_t columns) {
  std::size_t width = 0;
  std::size_t fitting = 0;  // The bytes that leave room for the dots.
  bool in_escape = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto byte = static_cast<unsigned char>(line[i]);
    const bool is_character = !in_escape && byte != '\x1b' && (byte & 0xc0) != 0x80;
    in_escape = byte == '\x1b' || (in_escape && byte != 'm');
    if (!is_character) continue;
    if (width + 3 <= columns) fitting = i;
    // East Asian characters and emoji take two columns.
    width += byte >= 0xe3 ? 2 : 1;
  }
  if (width <= columns) return std::string(line);
  const std::string_view kept = line.substr(0, fitting);
  return fmt::format("{}{}...", kept, contains(kept, "\x1b") ? "\x1b[0m" : "");
}

}  // namespace

Progress::Progress(const Plan& plan, std::string hook)
    : started_(plan.time.started),
      deadline_(plan.time.deadline),
      reduces_(plan.triage.reduce),
      hook_(std::move(hook)),
      next_line_(steady_now() + 10) {}

void Progress::tell(const std::string& line) {
  erase();
  log::info("{}", printable(line));
}

void Progress::announce(const Summary& summary) {
  const bool is_first = !announced_;
  if (is_first) announced_.emplace();
  for (const Finding& finding : summary.findings) {
    if (announced_->insert(finding.id).second && !is_first && finding.mark == Mark::none) {
      tell(fmt::format("found {} on {}: {}", finding.id, finding.target.name, finding.title));
      unhooked_.insert(finding.id);
    }
    if ((finding.reduced || !reduces_) && unhooked_.erase(finding.id) != 0) {
      if (finding.reduced) tell(fmt::format("reduced {}: {}", finding.id, state_text(finding)));
      hook_.queue(finding);
    }
  }
  hook_.advance();
}

std::vector<double> Progress::speeds(const Summary& summary) {
  constexpr double window = 30;
  Reading& now = readings_.emplace_back(Reading{steady_now()});
  for (const TargetSummary& target : summary.targets)
    now.runs[target.target.name] = target.tally.runs();
  while (readings_.size() > 2 && readings_[1].time < now.time - window) readings_.pop_front();
  std::vector<double> speeds;
  for (const TargetSummary& target : summary.targets) {
    const std::uint64_t runs = target.tally.runs() - readings_.front().runs[target.target.name];
    speeds.push_back(static_cast<double>(runs) / std::max(1.0, now.time - readings_.front().time));
  }
  return speeds;
}

std::string Progress::clock_text() const {
  std::string spent = duration_text(std::ceil(steady_now() - started_));
  if (deadline_ == never) return spent;
  return fmt::format("{}, {} left", spent,
                     duration_text(std::floor(std::max(0.0, deadline_ - steady_now()))));
}

void Progress::draw(const Summary& summary, const std::map<std::string, std::string>& activities) {
  constexpr std::size_t most_findings = 5;
  std::string text =
      fmt::format("\n{}  {}\n", paint(Colour::bold, clock_text(), stderr),
                  paint(Colour::dim, "Ctrl-C stops; the same command resumes", stderr));
  text += table_text(target_rows(summary, speeds(summary), stderr));
  // In a table of its own, since the one above already fills 80 columns.
  std::vector<std::vector<std::string>> doing{
      {paint(Colour::dim, "TARGET", stderr), paint(Colour::dim, "NOW", stderr)}};
  for (const TargetSummary& target : summary.targets) {
    if (const auto found = activities.find(target.target.name); found != activities.end()) {
      doing.push_back({printable(found->first), replace_all(printable(found->second), "\n", " ")});
    }
  }
  if (doing.size() > 1) text += "\n" + table_text(doing);

  std::vector<const Finding*> latest;
  for (const Finding& finding : summary.findings) {
    if (finding.mark == Mark::none) latest.push_back(&finding);
  }
  std::ranges::sort(latest, std::greater(), &Finding::found_at);
  latest.resize(std::min(latest.size(), most_findings));
  std::vector<std::vector<std::string>> rows;
  for (const Finding* finding : latest) {
    rows.push_back({paint(Colour::red, finding->id, stderr), printable(finding->target.name),
                    state_text(*finding), printable(finding->title)});
  }
  if (!rows.empty()) text += "\n" + table_text(rows);

  // The next update erases a number of lines, so none may wrap or scroll out of sight.
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  std::vector<std::string_view> lines = split(text, '\n');
  if (window.ws_row > 1) lines.resize(std::min<std::size_t>(lines.size(), window.ws_row - 1));
  std::string frame = lines_drawn_ > 0 ? fmt::format("\r\x1b[{}A\x1b[J", lines_drawn_) : "";
  frame += "\x1b[?7l";
  for (const std::string_view line : lines) {
    frame += cut_to_width(line, window.ws_col > 0 ? window.ws_col : SIZE_MAX) + "\n";
  }
  std::fputs((frame + "\x1b[?7h").c_str(), stderr);
  lines_drawn_ = lines.size();
}

void Progress::erase() {
  if (lines_drawn_ > 0) std::fprintf(stderr, "\r\x1b[%zuA\x1b[J", std::exchange(lines_drawn_, 0));
}

void Progress::show(const Summary& summary, const std::map<std::string, std::string>& activities) {
  announce(summary);
  if (is_terminal(stderr)) return draw(summary, activities);
  const std::vector<double> each = speeds(summary);
  if (steady_now() < next_line_) return;
  next_line_ = steady_now() + std::clamp((steady_now() - started_) / 4, 10.0, 300.0);
  tell(fmt::format("{}: {}, {:.1f} a second, coverage {}, corpus {}, {}", clock_text(),
                   counted(summary.tally.runs(), "run"), std::reduce(each.begin(), each.end()),
                   count_text(summary.coverage), count_text(summary.corpus),
                   counted(summary.findings.size(), "finding")));
}

void Progress::finish(const Summary& summary) {
  erase();
  for (const Finding& finding : summary.findings) {
    if (unhooked_.erase(finding.id) != 0) hook_.queue(finding);
  }
  while (hook_.advance()) usleep(10000);
}

}  // namespace clstress::cli
