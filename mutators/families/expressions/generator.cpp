#include "mutators/families/expressions/generator.hpp"

namespace clstress::expressions {
namespace {

std::string arithmetic_on(Mutation& m, const std::string& left, const std::string& right,
                          Numeric type) {
  const std::string operation =
      type.is_float() ? m.one_of({"+", "-", "*", "/"})
                      : m.one_of({"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"});
  // An optimiser deletes the path to a division by a known zero.
  const bool divides = !type.is_float() && (operation == "/" || operation == "%");
  const std::string second =
      divides ? fmt::format("({} | {})", right, convert("1", int_type, type)) : right;
  return exactly(type, fmt::format("{} {} {}", left, operation, second));
}

std::string comparison_of(Mutation& m, const std::string& left, const std::string& right,
                          Numeric type) {
  const std::string relation = type.is_float()
                                   ? m.one_of({"<", "<=", ">", ">=", "==", "!="})
                                   : m.one_of({"<", "<=", ">", ">=", "==", "!=", "&&", "||"});
  return fmt::format("({} {} {})", left, relation, right);
}

}  // namespace

std::string exactly(Numeric type, const std::string& expression) {
  const bool is_promoted = !type.is_vector() && !type.is_float() && type.bits < 32;
  return is_promoted ? convert(expression, int_type, type) : "(" + expression + ")";
}

std::string new_expression(Mutation& m, Numeric type, const Node& place, int depth) {
  if (depth <= 0) return value_of(m, type, place);
  const std::string core = new_expression(m, type, place, depth - 1);
  return operate_on(m, core, type, place, depth - 1);
}

std::string operate_on(Mutation& m, const std::string& core, Numeric type, const Node& place,
                       int depth) {
  const auto another = [&] {
    return m.random.chance(0.3) ? constant_of(m, type)
                                : new_expression(m, type, place, m.random.between(0, depth));
  };
  const std::string other = another();
  switch (m.random.below(10)) {
    case 0: return exactly(type, (type.is_float() ? "-" : m.one_of({"-", "~"})) + core);
    case 1: {
      const Numeric truth =
          type.is_vector() ? type.with_kind(ScalarKind::signed_integer) : int_type;
      return convert(comparison_of(m, core, other, type), truth, type);
    }
    case 2: {
      const std::string left = value_of(m, type, place);
      const std::string right = another();
      return exactly(type,
                     fmt::format("{} ? {} : {}", comparison_of(m, left, right, type), core, other));
    }
    case 3:
    case 4: {
      const Numeric detour =
          m.random.chance(0.25) ? any_vector(m) : any_scalar(m).with_width(type.width);
      return convert(
          operate_on(m, convert(core, type, detour), detour, place, std::max(depth - 1, 0)), detour,
          type);
    }
    case 5:
    case 6: return arithmetic_on(m, other, core, type);
    default: return arithmetic_on(m, core, other, type);
  }
}

}  // namespace clstress::expressions
