// The operators of the language, and its other ways to compute that are not functions.
#include <cmath>

#include <fmt/core.h>

#include "generators/source_text.hpp"
#include "generators/sweep/probe_kinds.hpp"

namespace clstress::generators {
namespace {

using Lanes = std::span<const long double>;

Numeric promoted(Numeric type) {
  return !type.is_vector() && !type.is_float() && type.bits < 32 ? int_type : type;
}

Numeric truth_type(Numeric type) {
  return type.is_vector() ? type.with_kind(ScalarKind::signed_integer) : int_type;
}

bool is_within(Numeric type, long double value) {
  return value >= lowest_of(type) && value <= highest_of(type);
}

// No division by zero, and no result that overflows a signed type: neither the one in which the
// operator computes, nor `stored`.
Domain integer_domain(const std::string& symbol, Numeric type, Numeric stored) {
  const bool divides = symbol == "/" || symbol == "%";
  const bool grows = symbol == "+" || symbol == "-" || symbol == "*" || symbol == "<<";
  const Numeric computed = promoted(type);
  if (type.is_float() || !(divides || (grows && computed.is_signed()))) return {};
  return [=](Lanes v) {
    if (divides && v[1] == 0) return false;
    const auto shift = static_cast<int>(std::fmod(std::fmod(v[1], 64) + 64, computed.bits));
    const long double exact = divides         ? std::trunc(v[0] / v[1])
                              : symbol == "+" ? v[0] + v[1]
                              : symbol == "-" ? v[0] - v[1]
                              : symbol == "*" ? v[0] * v[1]
                                              : std::ldexp(v[0], shift);
    return is_within(computed, exact) && (!stored.is_signed() || is_within(stored, exact));
  };
}

class OperatorList {
 public:
  explicit OperatorList(int version) : version_(version) {}

  std::vector<Operation> operations;

  void add_arithmetic(Numeric type) {
    const Numeric result = promoted(type);
    for (const std::string symbol : {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}) {
      if (type.is_float() && symbol.find_first_of("+-*/") == std::string::npos) continue;
      const std::string expression = "$0 " + symbol + " $1";
      const Domain domain = integer_domain(symbol, type, result);
      add(symbol, result, {type, type}, expression, domain);
      if (type.is_vector()) add(symbol, result, {type, type.scalar()}, expression, domain);
      add(symbol + "=", type, {type, type}, "x", integer_domain(symbol, type, type),
          type.name() + " x = $0; x " + symbol + "= $1; ");
    }
    const auto excluding = [&](long double limit) {
      return type.is_signed() ? [limit](Lanes v) { return v[0] != limit; } : Domain();
    };
    add("unary -", result, {type}, "-$0", excluding(lowest_of(type)));
    if (type.is_float()) return;
    add("~", result, {type}, "~$0");
    add("++", type, {type}, "x", excluding(highest_of(type)), type.name() + " x = $0; x++; ");
    add("--", type, {type}, "--x", excluding(lowest_of(type)), type.name() + " x = $0; ");
  }

  void add_logic(Numeric type) {
    const Numeric truth = truth_type(type);
    for (const std::string symbol : {"==", "!=", "<", "<=", ">", ">="})
      add(symbol, truth, {type, type}, "$0 " + symbol + " $1");
    add("?:", promoted(type), {type, type, truth}, "$2 ? $0 : $1");
    if (type.is_float() && version_ < 120) return;
    add("&&", truth, {type, type}, "$0 && $1");
    add("||", truth, {type, type}, "$0 || $1");
    add("!", truth, {type}, "!$0");
  }

  // as_* between different widths is left out: the implementation defines it.
  void add_conversions(Numeric from, Numeric to) {
    if (from.width != to.width || from == to) return;
    if (from.bits == to.bits) add("as_" + to.name(), to, {from}, "as_" + to.name() + "($0)");
    if (from.is_vector()) return;
    const bool may_not_fit = !to.is_float() && (from.is_float() || to.is_signed());
    add("cast", to, {from}, "(" + to.name() + ")$0", may_not_fit ? fitting_floats(to) : Domain());
  }

  void add_lane_moves(Numeric type) {
    const Numeric part = type.with_width(type.width / 2);
    const std::string cast = "(" + type.name() + ")";
    add("vector literal", type, {type.scalar()}, cast + "($0)");
    add("vector literal", type, {part, type.with_width(type.width - part.width)},
        cast + "($0, $1)");
    std::string reversed;
    for (unsigned lane = type.width; lane-- > 0;) reversed += fmt::format("{:x}", lane);
    add("swizzle", type, {type}, "$0.s" + reversed);
    add("swizzle store", type, {type}, "x", {}, type.name() + " x; x.s" + reversed + " = $0; ");
    if (type.width == 3) return;
    for (const std::string lanes : {"lo", "hi", "even", "odd"}) {
      add("swizzle", part, {type}, "$0." + lanes);
      add("swizzle store", type, {type, part}, "x", {},
          type.name() + " x = $0; x." + lanes + " = $1; ");
    }
  }

 private:
  void add(std::string name, Numeric result, std::vector<Numeric> operands, std::string expression,
           Domain domain = {}, std::string setup = "") {
    operations.push_back({std::move(name), &arithmetic_probes, version_, result,
                          std::move(operands), std::move(domain), std::move(setup),
                          std::move(expression)});
  }

  int version_;
};

}  // namespace

std::vector<Operation> operator_operations(const Dialect& dialect) {
  std::vector<Numeric> types;
  for (const char* scalar : {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong",
                             "half", "float", "double"}) {
    for (const unsigned width : {1U, 2U, 3U, 4U, 8U, 16U}) {
      const Numeric type = numeric_of(scalar)->with_width(width);
      if (has_type(dialect, type)) types.push_back(type);
    }
  }
  OperatorList list(dialect.default_version());
  for (const Numeric type : types) {
    list.add_arithmetic(type);
    list.add_logic(type);
    for (const Numeric other : types) list.add_conversions(type, other);
    if (type.is_vector()) list.add_lane_moves(type);
  }
  return std::move(list.operations);
}

}  // namespace clstress::generators
