#include "generators/random/expression_writer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/text.hpp"
#include "generators/edge_values.hpp"
#include "generators/source_text.hpp"

namespace clstress::generators {

ExpressionWriter::ExpressionWriter(Random& random, const Features& features, const Dialect& dialect)
    : random_(random), features_(features), types_{random.pick({int_type, uint_type})} {
  const auto add = [&](std::initializer_list<const char*> names, std::size_t weight) {
    const Numeric type = *numeric_of(random.pick(names));
    if (has_type(dialect, type)) types_.insert(types_.end(), weight, type);
  };
  add({"int", "uint"}, 1);
  if (features.has(Feature::other_integers))
    add({"char", "uchar", "short", "ushort", "long", "ulong"}, 2);
  if (features.has(Feature::floats)) add({"float", "double"}, random.pick({2, 8}));
  if (features.has(Feature::vectors)) {
    const unsigned width = random.pick({2U, 2U, 3U, 4U, 4U, 8U, 16U});
    for (int i = 0; i < 2; ++i) types_.push_back(any_type().with_width(width));
  }
}

Variable ExpressionWriter::new_variable(std::string text, Numeric type) {
  const bool takes_any = wraps(type) || (type.is_signed() && random_.chance(0.3));
  const long double small = type.bits == 8 ? 11 : type.bits == 16 ? 127 : 1021;
  return {.text = std::move(text), .type = type, .bound = takes_any ? any_bound(type) : small};
}

void ExpressionWriter::close_scope(Scope scope) {
  variables.resize(scope.variables);
  repeatable_.resize(scope.repeatable);
}

BoundedValue ExpressionWriter::value(Numeric type, Shape shape) {
  if (const std::optional<BoundedValue> again = repeated(type, shape)) return *again;
  if (shape.depth <= 0) return leaf(type, shape);
  const std::size_t reads_before = shared_reads_;
  const std::optional<BoundedValue> made = operation(type, shape.inner());
  if (!made) return leaf(type, shape);
  if (shared_reads_ == reads_before && made->text.size() < 50)
    repeatable_.push_back({*made, shape.is_uniform});
  return *made;
}

// A compiler computes a repeated expression once, and must then keep it across what lies between.
std::optional<BoundedValue> ExpressionWriter::repeated(Numeric type, Shape shape) {
  if (!features_.has(Feature::repeated_expressions) || repeatable_.empty() || !random_.chance(0.35))
    return std::nullopt;
  const Repeatable earlier = random_.pick(repeatable_);
  if (earlier.value.type != type || (shape.is_uniform && !earlier.is_uniform)) return std::nullopt;
  return earlier.value;
}

std::optional<BoundedValue> ExpressionWriter::operation(Numeric type, Shape shape) {
  const auto when = [](bool allowed, double weight) { return allowed ? weight : 0; };
  const bool is_float = type.is_float();
  const std::array weights{when(!is_float, 2),
                           when(!is_float && features_.has(Feature::division), 0.7),
                           when(!is_float && features_.has(Feature::builtins), 1.5),
                           when(is_float && features_.has(Feature::builtins), 1),
                           when(is_float, 2.5),
                           is_float ? 1.5 : 0.4,
                           0.8,
                           when(type.is_vector(), 1),
                           when(!functions.empty(), 0.7),
                           0.6,
                           4.0};
  switch (random_.weighted(weights)) {
    case 0: return bitwise(type, shape);
    case 1: return division(type, shape);
    case 2: return integer_builtin(type, shape);
    case 3: return float_builtin(type, shape);
    case 4: return fused_multiply_add(type, shape);
    case 5: return negation(type, shape);
    case 6: return choice(type, shape);
    case 7: return vector_literal(type, shape);
    case 8: return call(type, shape);
    case 9: return converted(value(any_type(), shape), type, random_);
    default: {
      const BoundedValue left = value(type, shape);
      const char symbol = random_.pick({'+', '+', '-', '*'});
      return arithmetic(left, symbol, value(type, shape), random_);
    }
  }
}

BoundedValue ExpressionWriter::leaf(Numeric type, Shape shape) {
  std::vector<const Variable*> choices;
  std::vector<double> weights;
  for (const std::vector<Variable>* list : {&variables, &shared}) {
    for (const Variable& variable : *list) {
      if (shape.is_uniform && !variable.is_uniform) continue;
      choices.push_back(&variable);
      weights.push_back((variable.type == type ? 6 : 1) *
                        (variable.is_private || variable.is_shared ? 3 : 1));
    }
  }
  if (choices.empty() || random_.chance(0.12)) return constant(type);
  return converted(element(*choices[random_.weighted(weights)], shape), type, random_);
}

BoundedValue ExpressionWriter::constant(Numeric type) {
  if (!type.is_float() && random_.chance(0.3))
    return constant_of(type, edge_value(type, false, random_));
  return constant_of(type, random_.between(wraps(type) ? 1 : -4, 9));
}

BoundedValue ExpressionWriter::element(const Variable& variable, Shape shape) {
  shared_reads_ += variable.is_shared ? 1 : 0;
  if (variable.elements == 0) return {variable.text, variable.type, variable.bound};
  return {variable.text + "[" + index_below(variable.elements, shape) + "]", variable.type,
          variable.bound};
}

// Mostly linear in a loop's counter or an id, since vectorisers look for such accesses.
std::string ExpressionWriter::index_below(unsigned elements, Shape shape) {
  const Variable* index = nullptr;
  for (const Variable& variable : variables) {
    const bool fits = variable.is_index && (variable.is_uniform || !shape.is_uniform);
    if (fits && random_.chance(variable.bound < elements ? 0.7 : 0.3)) index = &variable;
  }
  if (shape.depth > 0 && random_.chance(0.15))
    return fmt::format("{} % {}", value(uint_type, shape.inner()).text, elements);
  if (index == nullptr) return std::to_string(random_.below(elements));
  const auto highest = static_cast<unsigned>(index->bound);
  if (highest >= elements) return fmt::format("{} % {}", index->text, elements);
  switch (random_.below(7)) {
    case 0: return fmt::format("{} - {}", elements - 1, index->text);
    case 1: return fmt::format("{} + {}", index->text, random_.below(elements - highest));
    case 2: return fmt::format("({} + {}) % {}", index->text, random_.between(1, 3), elements);
    case 3: return index->text + (2 * highest < elements ? " * 2" : " / 2");
    default: return index->text;
  }
}

std::optional<BoundedValue> ExpressionWriter::bitwise(Numeric type, Shape shape) {
  const std::string symbol = random_.pick({"^", "^", "&", "|", ">>", wraps(type) ? "<<" : "^"});
  if (!features_.allows(symbol)) return std::nullopt;
  const BoundedValue left = value(type, shape);
  const bool shifts = symbol.size() == 2;
  const BoundedValue right = shifts && random_.chance(0.7)
                                 ? constant_of(type.scalar(), random_.between(1, 7))
                                 : value(type, shape);
  const char* cast = symbol == "<<" && !type.is_vector() && type.bits < 32 ? "(uint)" : "";
  const long double power = std::ldexp(2.0L, std::ilogb(std::max({left.bound, right.bound, 1.0L})));
  return result_of(fmt::format("{}{} {} {}", cast, left.text, symbol, right.text), type,
                   symbol == ">>"   ? left.bound
                   : symbol == "<<" ? any_bound(type)
                                    : power);
}

std::optional<BoundedValue> ExpressionWriter::division(Numeric type, Shape shape) {
  const std::string symbol = random_.pick({"/", "%"});
  if (!features_.allows(symbol)) return std::nullopt;
  const BoundedValue left = value(type, shape);
  std::string divisor = literal(type.scalar(), random_.pick({2, 3, 7, 16, wraps(type) ? 100 : -5}));
  // Neither 0 nor -1.
  if (random_.chance(0.5)) {
    divisor = fill("(($0 & $1) | $2)", {value(type, shape).text, literal(type.scalar(), 63),
                                        literal(type.scalar(), 1)});
  }
  return result_of(fill("$0 $1 $2", {left.text, symbol, divisor}), type, left.bound);
}

std::optional<BoundedValue> ExpressionWriter::integer_builtin(Numeric type, Shape shape) {
  struct Row {
    const char* name;
    int operands;
    bool keeps_bound;
  };
  const Row row = random_.pick<Row>({{"min", 2, true},
                                     {"max", 2, true},
                                     {"hadd", 2, true},
                                     {"rhadd", 2, true},
                                     {"add_sat", 2, false},
                                     {"sub_sat", 2, false},
                                     {"mul_hi", 2, false},
                                     {"rotate", 2, false},
                                     {"clz", 1, false},
                                     {"popcount", 1, false},
                                     {"bitselect", 3, false},
                                     {"mad_sat", 3, false}});
  if (!features_.allows(row.name)) return std::nullopt;
  std::vector<std::string> operands;
  long double bound = row.keeps_bound ? 0 : any_bound(type);
  for (int i = 0; i < row.operands; ++i) {
    const BoundedValue part = value(type, shape);
    operands.push_back(part.text);
    bound = std::max(bound, part.bound);
  }
  return BoundedValue{fill("$0($1)", {row.name, join(operands, ", ")}), type, bound};
}

std::optional<BoundedValue> ExpressionWriter::float_builtin(Numeric type, Shape shape) {
  const std::string name = random_.pick({"fabs", "floor", "ceil", "trunc", "rint", "round"});
  if (!features_.allows(name)) return std::nullopt;
  const BoundedValue part = value(type, shape);
  const std::string scale = name == "fabs" ? "" : " * " + literal(type.scalar(), 0.25L);
  return BoundedValue{fill("$0($1$2)", {name, part.text, scale}), type, part.bound};
}

std::optional<BoundedValue> ExpressionWriter::fused_multiply_add(Numeric type, Shape shape) {
  if (!features_.allows("fma")) return std::nullopt;
  const long double half = exact_limit(type) / 2;
  const BoundedValue a = within(random_.chance(0.3) ? negation(type, shape) : value(type, shape),
                                std::sqrt(half), random_);
  const BoundedValue b = within(value(type, shape), half / std::max(a.bound, 1.0L), random_);
  const BoundedValue c = within(value(type, shape), half, random_);
  return BoundedValue{fill("fma($0, $1, $2)", {a.text, b.text, c.text}), type,
                      a.bound * b.bound + c.bound};
}

BoundedValue ExpressionWriter::negation(Numeric type, Shape shape) {
  const BoundedValue part = within(value(type, shape), exact_limit(type), random_);
  return wraps(type) ? result_of("~" + part.text, type, any_bound(type))
                     : result_of("-" + part.text, type, part.bound);
}

BoundedValue ExpressionWriter::choice(Numeric type, Shape shape) {
  const std::string test =
      type.is_vector() && random_.chance(0.6) ? comparison(type, shape) : condition(shape);
  const BoundedValue first = value(type, shape);
  const BoundedValue second = value(type, shape);
  return result_of(fill("($0) ? $1 : $2", {test, first.text, second.text}), type,
                   std::max(first.bound, second.bound));
}

BoundedValue ExpressionWriter::vector_literal(Numeric type, Shape shape) {
  const BoundedValue low = value(type.with_width(type.width / 2), shape);
  const BoundedValue high = value(type.with_width(type.width - type.width / 2), shape);
  return {fill("(($0)($1, $2))", {type.name(), low.text, high.text}), type,
          std::max(low.bound, high.bound)};
}

BoundedValue ExpressionWriter::call(Numeric type, Shape shape) {
  const PureFunction function = random_.pick(functions);
  std::vector<std::string> arguments;
  for (const Variable& parameter : function.parameters)
    arguments.push_back(within(value(parameter.type, shape), parameter.bound, random_).text);
  return converted({fill("$0($1)", {function.name, join(arguments, ", ")}), function.result.type,
                    function.result.bound},
                   type, random_);
}

std::string ExpressionWriter::comparison(Numeric type, Shape shape) {
  return fill("$0 $1 $2", {value(type, shape).text, random_.pick({"<", "<=", ">", ">=", "!="}),
                           value(type, shape.inner()).text});
}

std::string ExpressionWriter::condition(Shape shape) {
  if (shape.depth > 0 && random_.chance(0.2)) {
    return fill("($0) $1 ($2)",
                {condition(shape.inner()), random_.pick({"&&", "||"}), condition(shape.inner())});
  }
  if (random_.chance(0.3))
    return fmt::format("({} & {}) == 0", leaf(uint_type, shape).text, shape.depth > 0 ? 1 : 2);
  const Numeric type = any_type();
  const std::string vote = random_.pick({"any", "all"});
  if (type.is_vector() && features_.allows(vote)) return vote + "(" + comparison(type, shape) + ")";
  return comparison(type.scalar(), shape);
}

}  // namespace clstress::generators
