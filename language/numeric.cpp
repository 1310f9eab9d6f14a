#include "language/numeric.hpp"

#include <array>
#include <cctype>

#include <fmt/core.h>

namespace clstress {
namespace {

struct NamedScalar {
  std::string_view name;
  Numeric type;
};

constexpr std::array<NamedScalar, 11> named_scalars{{
    {"char", {ScalarKind::signed_integer, 8}},
    {"uchar", {ScalarKind::unsigned_integer, 8}},
    {"short", {ScalarKind::signed_integer, 16}},
    {"ushort", {ScalarKind::unsigned_integer, 16}},
    {"int", {ScalarKind::signed_integer, 32}},
    {"uint", {ScalarKind::unsigned_integer, 32}},
    {"long", {ScalarKind::signed_integer, 64}},
    {"ulong", {ScalarKind::unsigned_integer, 64}},
    {"half", {ScalarKind::floating, 16}},
    {"float", {ScalarKind::floating, 32}},
    {"double", {ScalarKind::floating, 64}},
}};

}  // namespace

std::string Numeric::name() const {
  for (const NamedScalar& named : named_scalars) {
    if (named.type == scalar())
      return std::string(named.name) + (is_vector() ? std::to_string(width) : "");
  }
  return "";
}

std::optional<Numeric> numeric_of(std::string_view name) {
  for (const NamedScalar& named : named_scalars) {
    if (!name.starts_with(named.name)) continue;
    const std::string_view suffix = name.substr(named.name.size());
    if (suffix.empty()) return named.type;
    for (const unsigned width : {2U, 3U, 4U, 8U, 16U}) {
      if (suffix == std::to_string(width)) return named.type.with_width(width);
    }
  }
  return std::nullopt;
}

std::string operand(const std::string& expression) {
  // Names, calls, subscripts and members bind tighter than any operator; casts do not.
  int depth = 0;
  for (std::size_t i = 0; i < expression.size(); ++i) {
    const char c = expression[i];
    const bool word = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
    const bool follows_cast = i > 0 && expression[i - 1] == ')' && (word || c == '(');
    const bool postfix = word || c == '.' || c == '(' || c == '[';
    if (depth == 0 && (!postfix || follows_cast)) return "(" + expression + ")";
    if (c == '(' || c == '[') ++depth;
    if (c == ')' || c == ']') --depth;
  }
  return expression;
}

std::string convert(const std::string& expression, Numeric from, Numeric to) {
  if (from == to) return operand(expression);
  if (!from.is_vector()) {
    if (!to.is_vector()) return fmt::format("(({}){})", to.name(), operand(expression));
    return fmt::format("(({})({}))", to.name(), convert(expression, from, to.scalar()));
  }
  if (from.width == to.width) return fmt::format("convert_{}({})", to.name(), expression);
  std::string lanes;
  for (unsigned lane = 0; lane < to.width; ++lane) lanes += fmt::format("{:x}", lane % from.width);
  return convert(operand(expression) + ".s" + lanes, from.with_width(to.width), to);
}

}  // namespace clstress
