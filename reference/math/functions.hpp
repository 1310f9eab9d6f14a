// What the families of built-in functions share.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "reference/math/float_model.hpp"
#include "reference/math/math.hpp"

namespace clstress::reference::math {

// One lane of a call of a function that works lane by lane. Scalar arguments are in every lane.
struct Lane {
  std::array<Scalar, 4> arguments;
  std::span<const Operand> operands;  // The whole arguments.
  ScalarType type;                    // Of the first.
  bool in_vector;
  const FloatRules& rules;

  FloatModel model() const { return {type, rules}; }
  // What a float argument may be taken for, or the value of an integer argument.
  Interval operand(std::size_t index) const;
};

using LaneFunction = std::function<Scalar(const Lane&)>;
using ResultType = std::function<ScalarType(const Lane&)>;

// Without `result_type`, the result has the type of the first argument.
MathFunction lane_by_lane(LaneFunction function, ResultType result_type = {});
// A function that returns what `result` does, and stores what `stored` returns through a pointer.
MathFunction with_pointer(MathFunction result, MathFunction stored);
// For a name whose float and integer overloads are different functions.
MathFunction by_argument_kind(MathFunction of_floats, MathFunction of_integers);

// The result of a function that compares its arguments and returns one, which is in `chosen`.
Scalar one_of_arguments(const Interval& chosen, const Lane& lane);

ScalarType returns_int(const Lane& lane);
// An int, if the interval holds only one.
Scalar only_int(const Interval& values);

// Whether mad is either an fma or a product and a sum. Otherwise it may give any value.
inline bool is_mad_bounded(ScalarType type, const FloatRules& rules) {
  return type.bytes == 4 && !rules.embedded_profile;
}
Scalar fused_multiply_add(const Scalar& a, const Scalar& b, const Scalar& c, ScalarType type,
                          const FloatRules& rules);
unsigned orderings(const Interval& x, const Interval& y);
// As fmin and fmax.
Interval smaller(const Interval& x, const Interval& y);
Interval larger(const Interval& x, const Interval& y);

using FunctionTable = std::map<std::string, MathFunction, std::less<>>;
FunctionTable approximate_functions();
FunctionTable exact_functions();
FunctionTable common_functions();
FunctionTable geometric_functions();
FunctionTable integer_functions();
FunctionTable relational_functions();
// Empty unless the name is one of convert_*.
MathFunction find_conversion(std::string_view name);

}  // namespace clstress::reference::math
