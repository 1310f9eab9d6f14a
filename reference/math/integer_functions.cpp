// The integer functions, with those of cl_khr_extended_bit_ops and cl_khr_integer_dot_product.
#include <algorithm>
#include <bit>
#include <optional>

#include "reference/math/functions.hpp"
#include "reference/math/integers.hpp"

namespace clstress::reference::math {
namespace {

struct Integers {
  Integer x, y, z, w;  // The arguments.
  std::uint64_t bits;  // Of x.
  ScalarType type;     // Of x.
  int width;
};

// Nothing if the result is undefined. Bits that do not fit in the result's type are dropped.
using IntegerResult = std::optional<Integer>;

template <typename Function>
MathFunction of_integers(Function function, ScalarType (*result_type)(const Lane&) = nullptr) {
  const auto of_lane = [=](const Lane& lane) {
    std::array<Integer, 4> values{};
    for (std::size_t index = 0; index < lane.operands.size(); ++index) {
      if (!lane.arguments[index].is_exact()) return Scalar::any();
      values[index] = integer_of(lane.arguments[index].bits, lane.operands[index].type);
    }
    const IntegerResult result =
        function(Integers{values[0], values[1], values[2], values[3], lane.arguments[0].bits,
                          lane.type, width_of(lane.type)});
    if (!result) return Scalar::any();
    return wrapped(*result, result_type != nullptr ? result_type(lane) : lane.type);
  };
  return lane_by_lane(of_lane, result_type);
}

ScalarType as_unsigned(const Lane& lane) { return {ScalarKind::unsigned_integer, lane.type.bytes}; }
ScalarType as_signed(const Lane& lane) { return {ScalarKind::signed_integer, lane.type.bytes}; }
ScalarType twice_as_wide(const Lane& lane) {
  return {lane.type.kind, static_cast<std::uint8_t>(2 * lane.type.bytes)};
}

// Unsigned, as the product of two ulongs may not fit in Integer.
Integer high_product(const Integers& in) {
  using Unsigned = unsigned __int128;
  return static_cast<std::uint64_t>(static_cast<Unsigned>(in.x) * static_cast<Unsigned>(in.y) >>
                                    in.width);
}

Integer saturated_multiply_add(const Integers& in) {
  const bool is_unsigned = in.type.kind == ScalarKind::unsigned_integer;
  if (is_unsigned && high_product(in) != 0) return greatest_of(in.type);
  return saturated(in.x * in.y + in.z, in.type);
}

// The specification does not promise that a signed result wraps.
IntegerResult unless_it_overflows(Integer exact, ScalarType type) {
  if (type.kind == ScalarKind::signed_integer && saturated(exact, type) != exact) return {};
  return exact;
}

IntegerResult high_product_plus(const Integers& in) {
  return unless_it_overflows(integer_of(wrapped(high_product(in), in.type).bits, in.type) + in.z,
                             in.type);
}

IntegerResult multiply_add_24(const Integers& in) {
  const ScalarType factor{in.type.kind, 3};
  if (saturated(in.x, factor) != in.x || saturated(in.y, factor) != in.y) return {};
  if (!unless_it_overflows(in.x * in.y, in.type)) return {};
  return unless_it_overflows(in.x * in.y + in.z, in.type);
}

IntegerResult clamp_integer(const Integers& in) {
  if (in.y > in.z) return {};
  return std::clamp(in.x, in.y, in.z);
}

Integer rotated(const Integers& in) {
  const auto count = static_cast<int>(in.y & (in.width - 1));
  return Integer{in.bits} << count | Integer{in.bits} >> (in.width - count);
}

Integer reversed(const Integers& in) {
  Integer result = 0;
  for (int bit = 0; bit < in.width; ++bit) result = result << 1 | (in.bits >> bit & 1);
  return result;
}

IntegerResult insert_field(const Integers& in) {
  if (in.z + in.w > in.width) return {};
  const Integer mask = ((Integer{1} << in.w) - 1) << in.z;
  return (in.x & ~mask) | (in.y << in.z & mask);
}

template <bool is_signed>
IntegerResult extract_field(const Integers& in) {
  if (in.y + in.z > in.width) return {};
  const Integer values = Integer{1} << in.z;
  const Integer field = in.x >> in.y & (values - 1);
  return is_signed && 2 * field >= values ? field - values : field;
}

// dot and dot_acc_sat of two vectors of four bytes.
std::vector<Operand> dot_of_bytes(std::span<const Operand> arguments, const FloatRules& /*rules*/) {
  const Operand& a = arguments[0];
  const Operand& b = arguments[1];
  const ScalarType type{a.type == b.type ? a.type.kind : ScalarKind::signed_integer, 4};
  for (const Operand& argument : arguments) {
    if (!std::ranges::all_of(argument.lanes, &Scalar::is_exact)) return {{type, {Scalar::any()}}};
  }
  Integer sum = arguments.size() > 2 ? integer_of(arguments[2].lanes[0].bits, type) : 0;
  for (std::size_t lane = 0; lane < a.lanes.size(); ++lane) {
    sum += integer_of(a.lanes[lane].bits, a.type) * integer_of(b.lanes.at(lane).bits, b.type);
  }
  return {{type, {wrapped(saturated(sum, type), type)}}};
}

// `signs` is the part of the name that has an s or a u for each of the two words.
MathFunction dot_of_packed_bytes(std::string_view signs) {
  return [=](std::span<const Operand> arguments, const FloatRules& rules) {
    std::vector<Operand> unpacked(arguments.begin(), arguments.end());
    for (std::size_t index = 0; index < 2; ++index) {
      const Scalar word = arguments[index].lanes[0];
      const bool is_signed = signs[index] == 's';
      unpacked[index] = {
          {is_signed ? ScalarKind::signed_integer : ScalarKind::unsigned_integer, 1}};
      for (const int shift : {0, 8, 16, 24}) {
        unpacked[index].lanes.push_back({word.bits >> shift & 0xff, 0, word.precision});
      }
    }
    return dot_of_bytes(unpacked, rules);
  };
}

}  // namespace

FunctionTable integer_functions() {
  using In = const Integers&;
  const auto distance = [](In in) { return std::max(in.x, in.y) - std::min(in.x, in.y); };
  FunctionTable table{
      {"abs", of_integers(distance, as_unsigned)},  // A missing argument is 0.
      {"abs_diff", of_integers(distance, as_unsigned)},
      {"add_sat", of_integers([](In in) { return saturated(in.x + in.y, in.type); })},
      {"bit_reverse", of_integers(reversed)},
      {"bitfield_extract_signed", of_integers(extract_field<true>, as_signed)},
      {"bitfield_extract_unsigned", of_integers(extract_field<false>, as_unsigned)},
      {"bitfield_insert", of_integers(insert_field)},
      {"clamp", of_integers(clamp_integer)},
      {"clz", of_integers([](In in) { return std::countl_zero(in.bits) - (64 - in.width); })},
      {"ctz", of_integers([](In in) { return std::min(std::countr_zero(in.bits), in.width); })},
      {"dot", dot_of_bytes},
      {"dot_acc_sat", dot_of_bytes},
      {"hadd", of_integers([](In in) { return (in.x + in.y) >> 1; })},
      {"mad24", of_integers(multiply_add_24)},
      {"mad_hi", of_integers(high_product_plus)},
      {"mad_sat", of_integers(saturated_multiply_add)},
      {"max", of_integers([](In in) { return std::max(in.x, in.y); })},
      {"min", of_integers([](In in) { return std::min(in.x, in.y); })},
      {"mul24", of_integers(multiply_add_24)},
      {"mul_hi", of_integers(high_product)},
      {"popcount", of_integers([](In in) { return std::popcount(in.bits); })},
      {"rhadd", of_integers([](In in) { return (in.x + in.y + 1) >> 1; })},
      {"rotate", of_integers(rotated)},
      {"sub_sat", of_integers([](In in) { return saturated(in.x - in.y, in.type); })},
      {"upsample", of_integers([](In in) { return in.x << in.width | in.y; }, twice_as_wide)},
  };
  for (const char* signs : {"ss_int", "su_int", "us_int", "uu_uint"}) {
    for (const std::string name : {"dot_4x8packed_", "dot_acc_sat_4x8packed_"}) {
      table[name + signs] = dot_of_packed_bytes(signs);
    }
  }
  return table;
}

}  // namespace clstress::reference::math
