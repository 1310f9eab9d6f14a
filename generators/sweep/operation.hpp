// The things that the sweep probes: one overload of a built-in, or an operator on given types.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "language/builtin_properties.hpp"
#include "language/numeric.hpp"
#include "language/parser.hpp"

namespace clstress::generators {

struct ProbeKind;

// Whether the result is defined for these values, which are one lane of each operand.
using Domain = std::function<bool(std::span<const long double>)>;

struct PointerParameter {
  std::string space;  // "__global", "__local" or "__constant"; empty for private and generic.
  Numeric element;
  std::string spelled;  // The element's type, which may be atomic.
};

struct Operation {
  std::string name;  // As it is called: "convert_int4_rte". For an operator: "<<".
  const ProbeKind* kind = nullptr;
  int version = 0;                // Of OpenCL C.
  Numeric result;                 // int if it is not a number.
  std::vector<Numeric> operands;  // The parameters that are numbers.
  Domain domain;                  // Empty if any values will do.

  // Of arithmetic, with $0, $1 and so on for the operands: statements, and then the result.
  std::string setup;
  std::string expression;

  // Of a built-in.
  const BuiltinProperties* properties = nullptr;
  Overload overload;
  std::vector<PointerParameter> pointers;

  bool is_expression() const { return !expression.empty() && setup.empty() && pointers.empty(); }
};

// The overloads whose results the specification fixes.
std::vector<Operation> builtin_operations(Parser& parser);

// Operators, casts, as_*, swizzles and vector literals, on every type.
std::vector<Operation> operator_operations(const Dialect& dialect);

// The floats that a conversion to this integer type keeps in range, however it rounds.
Domain fitting_floats(Numeric result);

}  // namespace clstress::generators
