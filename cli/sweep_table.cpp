#include "cli/sweep_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/terminal.hpp"

namespace clstress::cli {
namespace {

std::string failures_text(const SweepPoint& point) {
  return point.runs == 0 ? "not run" : fmt::format("{} of {}", point.failed, point.runs);
}

std::vector<std::string> sweep_row(const SweepPoint& point, bool begins_axis) {
  const Colour colour = point.cause == Cause::driver  ? Colour::red
                        : point.cause == Cause::limit ? Colour::dim
                        : point.cause == Cause::none  ? Colour::green
                                                      : Colour::yellow;
  return {begins_axis ? std::string(name_of(point.axis)) : "",
          point.label + (point.narrowed ? " *" : ""), paint(colour, failures_text(point)),
          paint(colour, name_of(point.cause)), printable(point.message)};
}

}  // namespace

void print_sweep(std::span<const SweepPoint> points) {
  while (!points.empty()) {
    const SweepPoint& first = points.front();
    std::vector<std::vector<std::string>> rows(1);
    for (const char* heading : {"AXIS", "POINT", "FAILED", "CAUSE", ""}) {
      rows.front().push_back(paint(Colour::dim, heading));
    }
    std::size_t count = 0;
    for (; count < points.size() && points[count].began == first.began; ++count) {
      rows.push_back(
          sweep_row(points[count], count == 0 || points[count - 1].axis != points[count].axis));
    }
    print_line("\n" + paint(Colour::bold, printable(first.file + " on " + first.target)));
    print_line(table_text(rows));
    if (std::ranges::any_of(points.first(count), &SweepPoint::narrowed)) {
      print_line(paint(Colour::dim, "* found by narrowing a failure down"));
    }
    points = points.subspan(count);
  }
}

std::string point_line(const SweepPoint& point) {
  std::string line = fmt::format("{}, {}, {}: {}{}", point.target, name_of(point.axis), point.label,
                                 failures_text(point), point.runs == 0 ? "" : " failed");
  if (point.cause != Cause::none) line += fmt::format(" ({})", name_of(point.cause));
  return printable(line);
}

}  // namespace clstress::cli
