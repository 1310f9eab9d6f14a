#include "generators/safe_expressions.hpp"

#include <array>

#include "core/text.hpp"

namespace clstress::oracles {
namespace {

Numeric unsigned_of(Numeric type) { return type.with_kind(ScalarKind::unsigned_integer); }
bool is_promoted(Numeric type) { return !type.is_vector() && type.bits < 32; }

// An operation on narrow scalars gives an int.
std::string kept_as(Numeric type, const std::string& expression) {
  return is_promoted(type) ? fmt::format("(({})({}))", type.name(), expression)
                           : "(" + expression + ")";
}

std::string number_as(Numeric type, int number) {
  return fmt::format("(({})({}))", type.name(), number);
}

}  // namespace

SafeExpressions::SafeExpressions(Random& random, int version)
    : random_(random), version_(version), palette_{uint_type} {
  const bool has_vectors = random.chance(0.6);
  for (int i = 0; i < 4; ++i) {
    palette_.push_back({random.pick({ScalarKind::signed_integer, ScalarKind::unsigned_integer}),
                        random.pick({8U, 16U, 32U, 32U, 64U}),
                        has_vectors ? random.pick({1U, 1U, 2U, 3U, 3U, 4U, 4U, 8U, 16U}) : 1});
  }
}

Numeric SafeExpressions::any_type() { return random_.pick(palette_); }

// A signed type cannot hold every value, so the way there is through its unsigned twin.
std::string SafeExpressions::changed(const std::string& expression, Numeric from, Numeric to) {
  const bool fits = from.is_signed() ? from.bits <= to.bits : from.bits < to.bits;
  if (!to.is_signed() || fits) return convert(expression, from, to);
  return fmt::format("as_{}({})", to.name(), convert(expression, from, unsigned_of(to)));
}

std::string SafeExpressions::constant(Numeric type) {
  const std::uint64_t most = ~0ULL >> (64 - type.bits + (type.is_signed() ? 1 : 0));
  const auto lane = [&] {
    const std::uint64_t power = 1ULL << random_.below(type.bits);
    const std::uint64_t bits =
        random_.pick<std::uint64_t>(
            {0, 1, random_.below(40), random_.below(40), power, power - 1, most, random_.next()}) &
        most;
    const std::string digits =
        fmt::format("{}{}{}", bits, type.is_signed() ? "" : "u", type.bits == 64 ? "l" : "");
    return type.is_signed() && random_.chance(0.3) ? "~" + digits : digits;
  };
  std::vector<std::string> lanes{lane()};
  if (random_.chance(0.5)) {
    while (lanes.size() < type.width) lanes.push_back(lane());
  }
  if (!type.is_vector() && !is_promoted(type)) return operand(lanes[0]);
  return fmt::format("(({})({}))", type.name(), join(lanes, ", "));
}

std::string SafeExpressions::element(const SafeVariable& variable, int depth) {
  if (variable.elements == 0) return variable.text;
  if (depth <= 0) return fmt::format("{}[{}]", variable.text, random_.below(variable.elements));
  return fmt::format("{}[{} % {}u]", variable.text, value(uint_type, depth - 1), variable.elements);
}

std::string SafeExpressions::leaf(Numeric type, int depth) {
  if (variables.empty() || random_.chance(0.15)) return constant(type);
  SafeVariable variable = random_.pick(variables);
  for (int tries = 0; tries < 3 && variable.type != type; ++tries)
    variable = random_.pick(variables);
  return changed(element(variable, depth), variable.type, type);
}

std::string SafeExpressions::condition(int depth) {
  const Numeric type = any_type();
  if (depth > 0 && random_.chance(0.25)) {
    const std::string first = condition(depth - 1);
    const char* joint = random_.pick({" && ", " || ", " && !"});
    return "(" + first + joint + condition(depth - 1) + ")";
  }
  const std::string left = value(type, depth);
  const char* relation = random_.pick({" < ", " <= ", " > ", " >= ", " == ", " != "});
  const char* reduction = type.is_vector() ? random_.pick({"any", "all"}) : "";
  return reduction + ("(" + left) + relation + value(type, depth - 1) + ")";
}

std::string SafeExpressions::wrapping(Numeric type, int depth) {
  const Numeric working = is_promoted(type) ? uint_type : unsigned_of(type);
  const std::string left = value(working, depth);
  const char* operation = random_.pick({" + ", " + ", " - ", " * ", " * ", " << "});
  return changed("(" + left + operation + value(working, depth) + ")", working, type);
}

// Signed arithmetic, on operands too narrow to overflow.
std::string SafeExpressions::widening(Numeric type, int depth) {
  if (type.bits == 8) return wrapping(type, depth);
  const Numeric narrow{type.kind, type.bits / 2, type.width};
  const Numeric working = is_promoted(type) ? int_type : type;
  const std::string left = convert(value(narrow, depth), narrow, working);
  const char* operation = random_.pick({" + ", " - ", " * "});
  return kept_as(type, left + operation + convert(value(narrow, depth), narrow, working));
}

std::string SafeExpressions::dividing(Numeric type, int depth) {
  const std::string left = value(type, depth);
  const char* operation = random_.pick({" / ", " % "});
  if (random_.chance(0.5))
    return kept_as(type, left + operation + number_as(type, random_.between(2, 127)));
  // Neither 0 nor -1.
  return kept_as(type, fmt::format("{}{}(({} | {}) ^ {})", left, operation, value(type, depth),
                                   number_as(type, 3), number_as(type, 1)));
}

std::string SafeExpressions::choosing(Numeric type, int depth) {
  const std::string first = value(type, depth);
  const std::string second = value(type, depth);
  if (!type.is_vector() || random_.chance(0.3))
    return kept_as(type, condition(depth - 1) + " ? " + first + " : " + second);
  const std::string left = value(type, depth - 1);
  const std::string mask = left + " < " + value(type, depth - 1);
  return random_.chance(0.5) ? fmt::format("select({}, {}, {})", first, second, mask)
                             : fmt::format("({} ? {} : {})", mask, first, second);
}

std::string SafeExpressions::builtin(Numeric type, int depth) {
  using Function = std::pair<const char*, int>;
  const auto [name, count] = random_.pick<Function>({{"min", 2},
                                                     {"max", 2},
                                                     {"add_sat", 2},
                                                     {"sub_sat", 2},
                                                     {"hadd", 2},
                                                     {"rhadd", 2},
                                                     {"mul_hi", 2},
                                                     {"rotate", 2},
                                                     {"mad_sat", 3},
                                                     {"bitselect", 3},
                                                     {"clz", 1},
                                                     {version_ >= 120 ? "popcount" : "clz", 1},
                                                     {"abs", 1},
                                                     {"abs_diff", 2}});
  std::vector<std::string> arguments;
  while (std::ssize(arguments) < count) arguments.push_back(value(type, depth));
  const std::string call = fmt::format("{}({})", name, join(arguments, ", "));
  return std::string_view(name).starts_with("abs") ? changed(call, unsigned_of(type), type) : call;
}

std::string SafeExpressions::composing(Numeric type, int depth) {
  const Numeric other = any_type();
  if (random_.chance(0.3))
    return fmt::format("convert_{}_sat({})", type.name(),
                       value(other.with_width(type.width), depth));
  if (type.bits > 8 && random_.chance(0.15)) {
    const Numeric half{type.kind, type.bits / 2, type.width};
    const std::string high = value(half, depth);
    return fmt::format("upsample({}, {})", high, value(unsigned_of(half), depth));
  }
  if (type.is_vector() && random_.chance(0.4)) {
    const std::string first = value(type.with_width(type.width / 2), depth);
    return fmt::format("(({})({}, {}))", type.name(), first,
                       value(type.with_width(type.width - type.width / 2), depth));
  }
  if (!other.is_vector()) return changed(value(other, depth), other, type);
  const std::string source = value(type.with_width(other.width), depth);
  if (type.is_vector() && type.width != 3 && other.width != 3 && random_.chance(0.3)) {
    return fmt::format("shuffle({}, {})", source, value(unsigned_of(type), depth));
  }
  std::string lanes;
  for (unsigned i = 0; i < type.width; ++i)
    lanes += fmt::format("{:x}", random_.below(other.width));
  return source + ".s" + lanes;
}

std::string SafeExpressions::calling(Numeric type, int depth) {
  if (helpers.empty()) return wrapping(type, depth);
  const SafeHelper helper = random_.pick(helpers);
  std::vector<std::string> arguments;
  for (const Numeric parameter : helper.parameters) arguments.push_back(value(parameter, depth));
  return changed(fmt::format("{}({})", helper.name, join(arguments, ", ")), helper.result, type);
}

std::string SafeExpressions::value(Numeric type, int depth) {
  if (depth <= 0) return leaf(type, 0);
  constexpr std::array weights{4.0, 1.0, 0.7, 1.0, 1.5, 1.5, 0.5, 2.5, 0.4, 2.0};
  switch (random_.weighted(weights)) {
    case 0: return wrapping(type, depth - 1);
    case 1: return widening(type, depth - 1);
    case 2: return dividing(type, depth - 1);
    case 3: return choosing(type, depth - 1);
    case 4: return builtin(type, depth - 1);
    case 5: return composing(type, depth - 1);
    case 6: return calling(type, depth - 1);
    case 7: {
      const std::string left = value(type, depth - 1);
      const char* operation = random_.pick({" & ", " | ", " ^ ", " ^ ", " >> "});
      return kept_as(type, left + operation + value(type, depth - 1));
    }
    case 8: return kept_as(type, "~" + value(type, depth - 1));
    default: return leaf(type, depth);
  }
}

}  // namespace clstress::oracles
