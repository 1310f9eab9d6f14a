#include "reducer/passes/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/text.hpp"

namespace clstress::passes {
namespace {

std::uint64_t bits_in(std::string_view scalar) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, scalar.data(), std::min(scalar.size(), sizeof bits));
  return bits;
}

// Nothing for a half, an infinity, a NaN or -0.
std::optional<long double> number_in(std::string_view scalar, ScalarKind kind) {
  const std::uint64_t bits = bits_in(scalar);
  if (kind == ScalarKind::unsigned_integer) return bits;
  if (kind == ScalarKind::signed_integer) {
    const std::size_t spare = 64 - 8 * scalar.size();
    return static_cast<std::int64_t>(bits << spare) >> spare;
  }
  if (scalar.size() == 2) return bits == 0 ? std::optional(0.0L) : std::nullopt;
  const double real = scalar.size() == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                         : std::bit_cast<double>(bits);
  if (!std::isfinite(real) || (real == 0 && bits != 0)) return std::nullopt;
  return real;
}

std::string scalar_literal(Numeric type, std::string_view bytes) {
  const std::optional<long double> number = number_in(bytes, type.kind);
  const bool is_least = type.is_signed() && bits_in(bytes) == 1ULL << (type.bits - 1);
  if (!number || is_least) {
    return fmt::format("as_{}(({}){:#x})", type.name(),
                       type.with_kind(ScalarKind::unsigned_integer).name(), bits_in(bytes));
  }
  std::string text;
  if (type.is_float()) {
    text = type.bits == 64 ? fmt::format("{}", static_cast<double>(*number))
                           : fmt::format("{}", static_cast<float>(*number));
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    if (type.bits < 64) text += "f";
  } else if (type.is_signed()) {
    text = fmt::format("{}{}", static_cast<std::int64_t>(*number), type.bits == 64 ? "l" : "");
  } else {
    text = fmt::format("{}u{}", bits_in(bytes), type.bits == 64 ? "l" : "");
  }
  if (type.bits < 32) return fmt::format("(({}){})", type.name(), text);
  return *number < 0 ? "(" + text + ")" : text;
}

}  // namespace

std::string literal_of(Numeric type, std::string_view bytes) {
  const std::size_t size = type.bits / 8;
  std::vector<std::string> lanes;
  for (std::size_t lane = 0; lane < type.width; ++lane) {
    lanes.push_back(scalar_literal(type.scalar(), bytes.substr(lane * size, size)));
  }
  if (!type.is_vector()) return lanes.front();
  if (std::ranges::count(lanes, lanes.front()) == std::ssize(lanes)) lanes.resize(1);
  return fmt::format("(({})({}))", type.name(), join(lanes, ", "));
}

void set_pattern(ArgumentValue& argument, const KernelArgument& element, std::string pattern) {
  constexpr std::size_t most_values = 256;
  argument.values.clear();
  argument.data = std::move(pattern);
  const std::string_view bytes = argument.data;
  if (element.fields.empty() || element.bytes == 0 || bytes.size() % element.bytes != 0 ||
      bytes.size() / element.bytes * element.fields.size() > most_values) {
    return;
  }
  std::vector<long double> numbers;
  for (std::size_t start = 0; start < bytes.size(); start += element.bytes) {
    for (const ScalarField& field : element.fields) {
      const auto number = number_in(bytes.substr(start + field.offset, field.bytes), field.kind);
      if (!number) return;
      numbers.push_back(*number);
    }
  }
  argument.values = std::move(numbers);
  argument.data.clear();
}

std::string argument_key(const Launch& sizes, const std::string& kernel, const std::string& name) {
  const std::string qualified = kernel + "." + name;
  return sizes.arguments.contains(qualified) ? qualified : name;
}

}  // namespace clstress::passes
