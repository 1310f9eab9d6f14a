// The relational functions, and the shuffles: all that test values or choose among them.
#include <algorithm>
#include <bit>
#include <cmath>

#include "reference/math/functions.hpp"
#include "reference/math/integers.hpp"

namespace clstress::reference::math {
namespace {

struct Answers {
  bool may_hold;
  bool may_fail;
};

ScalarType truth_type(const Lane& lane) {
  return lane.in_vector ? ScalarType{ScalarKind::signed_integer, lane.type.bytes} : int_type;
}

Scalar truth(Answers answers, const Lane& lane) {
  if (answers.may_hold == answers.may_fail) return Scalar::any();
  return wrapped(answers.may_fail ? 0 : lane.in_vector ? -1 : 1, truth_type(lane));
}

MathFunction comparison(unsigned holds_for) {
  const auto compare = [=](const Lane& lane) {
    const unsigned ways =
        reference::orderings(lane.arguments[0], lane.arguments[1], lane.type, lane.rules);
    return truth({(ways & holds_for) != 0, (ways & ~holds_for) != 0}, lane);
  };
  return lane_by_lane(compare, truth_type);
}

enum FloatClass : std::uint8_t { below_normal = 1, normal = 2, infinite = 4, not_a_number = 8 };

MathFunction classification(unsigned holds_for) {
  const auto classify = [=](const Lane& lane) {
    const FloatModel model = lane.model();
    const Interval x = model.values(lane.arguments[0]);
    if (x.unknown) return Scalar::any();
    unsigned classes = x.has_nan ? not_a_number : 0;
    if (x.has_numbers) {
      const double least = model.format().min_normal();
      if (x.min_magnitude() < least) classes |= below_normal;
      if (x.max_magnitude() >= least && std::isfinite(x.min_magnitude())) classes |= normal;
      if (std::isinf(x.max_magnitude())) classes |= infinite;
    }
    return truth({(classes & holds_for) != 0, (classes & ~holds_for) != 0}, lane);
  };
  return lane_by_lane(classify, truth_type);
}

bool has_top_bit(const Scalar& value, ScalarType type) {
  return (value.bits >> (width_of(type) - 1) & 1) != 0;
}

Scalar has_sign_bit(const Lane& lane) {
  const Interval x = lane.model().values(lane.arguments[0]);
  if (x.unknown || x.has_nan) return Scalar::any();
  return truth({std::signbit(x.low), !std::signbit(x.high)}, lane);
}

// `any` if one lane with its top bit set decides, and `all` if one without does.
template <bool deciding>
std::vector<Operand> top_bits(std::span<const Operand> arguments, const FloatRules& /*rules*/) {
  Scalar result{.bits = deciding ? 0 : 1};
  for (const Scalar& lane : arguments[0].lanes) {
    if (!lane.is_exact()) {
      result = Scalar::any();
    } else if (has_top_bit(lane, arguments[0].type) == deciding) {
      return {{int_type, {Scalar{.bits = deciding ? 1 : 0}}}};
    }
  }
  return {{int_type, {result}}};
}

Scalar select_bits(const Lane& lane) {
  const auto& [a, b, mask, unused] = lane.arguments;
  if (!mask.is_exact()) return Scalar::any();
  if (mask.bits == 0) return a;
  if (mask.bits == wrapped(-1, lane.type).bits) return b;
  if (!a.is_exact() || !b.is_exact()) return Scalar::any();
  return {.bits = (a.bits & ~mask.bits) | (b.bits & mask.bits)};
}

Scalar select_value(const Lane& lane) {
  const auto& [a, b, condition, unused] = lane.arguments;
  if (!condition.is_exact()) return either(a, b, lane.type);
  const bool holds =
      lane.in_vector ? has_top_bit(condition, lane.operands[2].type) : condition.bits != 0;
  return holds ? b : a;
}

// shuffle and shuffle2: the last argument is the mask.
std::vector<Operand> shuffled(std::span<const Operand> arguments, const FloatRules& /*rules*/) {
  std::vector<Scalar> sources;
  for (const Operand& source : arguments.first(arguments.size() - 1)) {
    sources.insert(sources.end(), source.lanes.begin(), source.lanes.end());
    sources.resize(std::bit_ceil(sources.size()), Scalar::any());
  }
  Operand result{.type = arguments[0].type};
  for (const Scalar& index : arguments.back().lanes) {
    result.lanes.push_back(index.is_exact() ? sources[index.bits % sources.size()] : Scalar::any());
  }
  return {result};
}

}  // namespace

FunctionTable relational_functions() {
  return {
      {"all", top_bits<false>},
      {"any", top_bits<true>},
      {"bitselect", lane_by_lane(select_bits)},
      {"isequal", comparison(equal)},
      {"isfinite", classification(below_normal | normal)},
      {"isgreater", comparison(greater)},
      {"isgreaterequal", comparison(greater | equal)},
      {"isinf", classification(infinite)},
      {"isless", comparison(less)},
      {"islessequal", comparison(less | equal)},
      {"islessgreater", comparison(less | greater)},
      {"isnan", classification(not_a_number)},
      {"isnormal", classification(normal)},
      {"isnotequal", comparison(less | greater | unordered)},
      {"isordered", comparison(less | equal | greater)},
      {"isunordered", comparison(unordered)},
      {"select", lane_by_lane(select_value)},
      {"shuffle", shuffled},
      {"shuffle2", shuffled},
      {"signbit", lane_by_lane(has_sign_bit, truth_type)},
  };
}

}  // namespace clstress::reference::math
