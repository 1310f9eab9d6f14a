#include "reports/stack_trace.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "reports/escape.hpp"

namespace clstress {
namespace {

struct Recursion {
  std::size_t period = 1;
  std::size_t rounds = 1;
};

bool same_frame(const Frame& a, const Frame& b) {
  return a.offset == b.offset && a.module == b.module && a.function == b.function;
}

// The cycle of frames at `start` that covers the most frames. It must repeat three times or more.
Recursion recursion_at(const Stack& frames, std::size_t start) {
  constexpr std::size_t longest_period = 32;
  Recursion best;
  for (std::size_t period = 1; period <= longest_period; ++period) {
    std::size_t end = start + period;
    while (end < frames.size() && same_frame(frames[end], frames[end - period])) ++end;
    const std::size_t rounds = (end - start) / period;
    if (rounds >= 3 && rounds * period > best.rounds * best.period) best = {period, rounds};
  }
  return best;
}

std::string readable_name(std::string name) {
  for (const char* end : {" >", ">"}) {
    name = replace_all(
        name,
        std::string(
            "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char>") +
            end,
        "std::string");
  }
  return printable_line(name);
}

}  // namespace

std::string frame_text(const Frame& frame) {
  const std::string address = frame.module.empty()
                                  ? "code made at run time"
                                  : fmt::format("{}+{:#x}", frame.module, frame.offset);
  if (frame.function.empty()) return printable_line(address);
  const std::string place =
      frame.file.empty() ? "" : fmt::format(" at {}:{}", frame.file, frame.line);
  return readable_name(frame.function) + " " +
         printable_line(fmt::format("{} ({})", place, address));
}

std::string stack_text(Stack frames) {
  // The frames of our worker are of no use to a driver's maintainers.
  const auto ours = std::ranges::find(frames, "clstress-worker", &Frame::module);
  if (ours != frames.begin()) frames.erase(ours, frames.end());
  constexpr std::size_t most_shown = 48;
  std::string text;
  std::size_t next = 0;
  for (std::size_t shown = 0; next < frames.size() && shown < most_shown;) {
    const auto [period, rounds] = recursion_at(frames, next);
    for (std::size_t i = next; i < next + period; ++i) {
      text += fmt::format("#{:<3} {}\n", i, frame_text(frames[i]));
    }
    if (rounds > 1) {
      const std::string cycle = period == 1
                                    ? fmt::format("#{} repeats", next)
                                    : fmt::format("#{} to #{} repeat", next, next + period - 1);
      text += fmt::format("     ... {} {} more times\n", cycle, rounds - 1);
    }
    shown += period;
    next += period * rounds;
  }
  if (next < frames.size()) text += fmt::format("     ... and {} more\n", frames.size() - next);
  return text;
}

}  // namespace clstress
