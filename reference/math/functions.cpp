#include "reference/math/functions.hpp"

#include <algorithm>
#include <utility>

#include "reference/math/integers.hpp"

namespace clstress::reference {
namespace math {

Interval Lane::operand(std::size_t index) const {
  const ScalarType its_type = operands[index].type;
  const Scalar& value = arguments[index];
  if (its_type.kind == ScalarKind::floating) return model().operand(value);
  if (!value.is_exact()) return Interval::anything();
  return Interval::of(static_cast<Real>(integer_of(value.bits, its_type)));
}

MathFunction lane_by_lane(LaneFunction function, ResultType result_type) {
  return [of_lane = std::move(function), type_of = std::move(result_type)](
             std::span<const Operand> arguments, const FloatRules& rules) {
    std::size_t count = 1;
    for (const Operand& argument : arguments) count = std::max(count, argument.lanes.size());
    Lane lane{{}, arguments, arguments[0].type, count > 1, rules};
    std::vector<Operand> results(1);
    results[0].type = type_of ? type_of(lane) : lane.type;
    results[0].lanes.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
      for (std::size_t place = 0; place < arguments.size(); ++place) {
        const std::vector<Scalar>& lanes = arguments[place].lanes;
        lane.arguments.at(place) = lanes.at(lanes.size() == 1 ? 0 : index);
      }
      results[0].lanes.push_back(of_lane(lane));
    }
    return results;
  };
}

MathFunction with_pointer(MathFunction result, MathFunction stored) {
  return [first = std::move(result), second = std::move(stored)](std::span<const Operand> arguments,
                                                                 const FloatRules& rules) {
    std::vector<Operand> results = first(arguments, rules);
    results.push_back(std::move(second(arguments, rules)[0]));
    return results;
  };
}

MathFunction by_argument_kind(MathFunction of_floats, MathFunction of_integers) {
  return [floats = std::move(of_floats), integers = std::move(of_integers)](
             std::span<const Operand> arguments, const FloatRules& rules) {
    return (arguments[0].type.kind == ScalarKind::floating ? floats : integers)(arguments, rules);
  };
}

Scalar one_of_arguments(const Interval& chosen, const Lane& lane) {
  const FloatModel model = lane.model();
  const Real least_normal = model.format().min_normal();
  Interval all = chosen;
  for (std::size_t index = 0; index < lane.operands.size(); ++index) {
    // A denormal may be compared as a zero, and then be returned as it is.
    const Interval x = lane.operand(index);
    if (model.may_flush() && chosen.contains(0) && x.contains(0) && x.max_magnitude() > 0) {
      all.include(std::max(x.low, -least_normal)).include(std::min(x.high, least_normal));
    }
  }
  Scalar result = model.rounded(all);
  for (const Scalar& argument : lane.arguments) result = may_copy(result, argument);
  return result;
}

ScalarType returns_int(const Lane& /*lane*/) { return int_type; }

Scalar only_int(const Interval& values) {
  if (!values.is_finite() || values.low != values.high) return Scalar::any();
  return wrapped(static_cast<Integer>(values.low), int_type);
}

namespace {

FunctionTable all_functions() {
  FunctionTable all;
  for (FunctionTable family : {approximate_functions(), exact_functions(), common_functions(),
                               geometric_functions(), relational_functions()}) {
    all.merge(family);
  }
  for (const auto& [name, function] : integer_functions()) {
    MathFunction& known = all[name];
    known = known ? by_argument_kind(known, function) : function;
  }
  return all;
}

}  // namespace
}  // namespace math

MathFunction find_math_function(std::string_view name) {
  static const math::FunctionTable functions = math::all_functions();
  const auto found = functions.find(name);
  // By reference, so that a caller's copy does not allocate.
  return found != functions.end() ? std::cref(found->second) : math::find_conversion(name);
}

}  // namespace clstress::reference
