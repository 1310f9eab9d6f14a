#include "core/units.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

std::optional<double> parse_quantity(std::string_view text,
                                     const std::map<std::string, double>& units) {
  constexpr double largest = 1e18;
  text = trim(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const auto unit = units.find(lower_case(trim({end, text.end()})));
  if (error != std::errc() || unit == units.end()) return std::nullopt;
  number *= unit->second;
  return number > 0 && number < largest ? std::optional(number) : std::nullopt;
}

}  // namespace

double parse_duration(std::string_view text) {
  const auto seconds = parse_quantity(
      text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}});
  if (!seconds) throw Error("'{}' is not a duration; write one like 90, 0.5, 30s, 10m or 8h", text);
  return *seconds;
}

std::uint64_t parse_size(std::string_view text) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  double scale = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    scale *= 1024;
    for (const char* suffix : {"", "b", "ib"}) units[prefix + suffix] = scale;
  }
  const auto bytes = parse_quantity(text, units);
  if (!bytes) throw Error("'{}' is not a size; write one like 512M or 4G", text);
  return static_cast<std::uint64_t>(std::ceil(*bytes));
}

std::string duration_text(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.2g}s", seconds);
  const long long whole = std::llround(seconds);
  if (whole < 120) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m {:02}s", whole / 60, whole % 60);
  return fmt::format("{}h {:02}m", whole / 3600, whole / 60 % 60);
}

std::string size_text(std::uint64_t bytes) {
  constexpr std::array units{" bytes", "K", "M", "G", "T"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit) amount /= 1024;
  return fmt::format("{:g}{}", std::round(amount * 10) / 10, units.at(unit));
}

}  // namespace clstress
