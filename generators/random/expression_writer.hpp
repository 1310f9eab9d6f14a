// Random expressions with no side effect, which have one value whatever the variables hold.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/random/bounded_value.hpp"
#include "generators/random/features.hpp"

namespace clstress::generators {

struct Variable {
  std::string text;  // An lvalue: "v3", "s.b", "(*p)".
  Numeric type;
  long double bound = 0;  // Every assignment keeps to it.
  unsigned elements = 0;  // If it is an array or a buffer.
  bool is_writable = false;
  bool is_uniform = false;  // The same in a whole work-group.
  bool is_index = false;    // Never negative.
  bool is_private = false;
  bool is_shared = false;  // The next barrier may end this work-item's right to use it.
};

struct PureFunction {
  std::string name;
  Variable result;
  std::vector<Variable> parameters;
};

// What is asked of an expression, besides its type.
struct Shape {
  int depth = 1;
  bool is_uniform = false;

  Shape inner() const { return {depth - 1, is_uniform}; }
};

class ExpressionWriter {
 public:
  ExpressionWriter(Random& random, const Features& features, const Dialect& dialect);

  Numeric any_type() { return random_.pick(types_); }
  // A variable of this type, with a bound that leaves room for arithmetic on it.
  Variable new_variable(std::string text, Numeric type);

  BoundedValue value(Numeric type, Shape shape);
  std::string condition(Shape shape);
  // The variable, or one of its elements.
  BoundedValue element(const Variable& variable, Shape shape);
  std::string index_below(unsigned elements, Shape shape);

  // What is declared after open_scope() is forgotten by close_scope().
  struct Scope {
    std::size_t variables = 0;
    std::size_t repeatable = 0;
  };
  Scope open_scope() const { return {variables.size(), repeatable_.size()}; }
  void close_scope(Scope scope);

  std::vector<Variable> variables;  // In scope. All have values.
  std::vector<Variable> shared;     // The shared memory that may be used here.
  std::vector<PureFunction> functions;

 private:
  struct Repeatable {
    BoundedValue value;
    bool is_uniform = false;
  };

  BoundedValue leaf(Numeric type, Shape shape);
  BoundedValue constant(Numeric type);
  std::optional<BoundedValue> operation(Numeric type, Shape shape);
  std::optional<BoundedValue> bitwise(Numeric type, Shape shape);
  std::optional<BoundedValue> division(Numeric type, Shape shape);
  std::optional<BoundedValue> integer_builtin(Numeric type, Shape shape);
  std::optional<BoundedValue> float_builtin(Numeric type, Shape shape);
  std::optional<BoundedValue> fused_multiply_add(Numeric type, Shape shape);
  std::optional<BoundedValue> repeated(Numeric type, Shape shape);
  BoundedValue negation(Numeric type, Shape shape);
  BoundedValue choice(Numeric type, Shape shape);
  BoundedValue vector_literal(Numeric type, Shape shape);
  BoundedValue call(Numeric type, Shape shape);
  std::string comparison(Numeric type, Shape shape);

  Random& random_;
  const Features& features_;
  std::vector<Numeric> types_;  // Few, so that values flow between variables.
  std::vector<Repeatable> repeatable_;
  std::size_t shared_reads_ = 0;
};

}  // namespace clstress::generators
