#include "cli/verdict_table.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "cli/terminal.hpp"
#include "core/text.hpp"

namespace clstress::cli {
namespace {

std::string cell_text(const OutcomeLine& line) {
  const Outcome& outcome = line.outcome;
  if (outcome.killed_from_outside) return "no result";
  std::string text(outcome.kind ? name_of(*outcome.kind) : name_of(outcome.verdict));
  if (!outcome.kind && outcome.verdict == Verdict::success) {
    text = !outcome.mismatch ? "ok" : "differs";
  }
  if (line.runs > 1 && line.failed > 0) text += fmt::format(" {}/{}", line.failed, line.runs);
  if (!line.standing.empty()) return fmt::format("{} ({})", text, line.standing);
  if (outcome.blame == Blame::kernel) return text + " (kernel)";
  return outcome.blame == Blame::unknown ? text + " (unclear)" : text;
}

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

std::size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, starts_character);
}

// Without its middle, since names differ at either end.
std::string shortened_name(std::string_view name, std::size_t width) {
  if (characters_in(name) <= width) return std::string(name);
  std::size_t head = (width - 3) / 3;
  std::size_t tail = name.size() - (width - 3 - head);
  while (head > 0 && !starts_character(name[head])) --head;
  while (tail < name.size() && !starts_character(name[tail])) ++tail;
  return fmt::format("{}...{}", name.substr(0, head), name.substr(tail));
}

}  // namespace

VerdictTable::VerdictTable(const std::vector<std::string>& files) {
  std::string_view shared = files.front();
  for (const std::string& file : files) {
    shared = shared.substr(0, std::ranges::mismatch(shared, file).in1 - shared.begin());
  }
  for (const std::string& file : files) {
    std::string name = printable(file.substr(shared.rfind('/') + 1));
    std::ranges::replace_if(name, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    files_.push_back(std::move(name));
  }
}

void VerdictTable::add(const OutcomeLine& line) {
  if (targets_.empty() || targets_.back().cells.size() > files_.size()) {
    targets_.push_back({{paint(Colour::dim, line.target)}, characters_in(line.target)});
  }
  const std::string text = cell_text(line);
  targets_.back().cells.push_back(paint(colour_of(line.outcome), text));
  targets_.back().width = std::max(targets_.back().width, text.size());
}

std::string VerdictTable::text(std::size_t columns) const {
  constexpr std::size_t gap = 2;
  constexpr std::size_t least_name_width = 12;
  const std::size_t widest = std::ranges::max(targets_, {}, &Column::width).width + gap;
  std::size_t name_width = 4;
  for (const std::string& file : files_) name_width = std::max(name_width, characters_in(file));
  const std::size_t room = std::min(columns / 2, columns - std::min(columns, widest));
  std::size_t whole = name_width;
  for (const Column& target : targets_) whole += gap + target.width;
  if (whole > columns) name_width = std::min(name_width, std::max(room, least_name_width));

  std::string text;
  for (auto next = targets_.begin(); next != targets_.end();) {
    std::vector<std::vector<std::string>> rows{{paint(Colour::dim, "FILE")}};
    for (const std::string& file : files_) rows.push_back({shortened_name(file, name_width)});
    std::size_t used = name_width;
    do {
      for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back(next->cells.at(i));
      used += gap + next->width;
      ++next;
    } while (next != targets_.end() && used + gap + next->width <= columns);
    text += "\n" + table_text(rows);
  }
  return text;
}

std::size_t output_columns() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0) return window.ws_col;
  const char* given = std::getenv("COLUMNS");
  const std::size_t columns = given != nullptr ? std::strtoul(given, nullptr, 10) : 0;
  return columns > 0 ? columns : 120;
}

}  // namespace clstress::cli
