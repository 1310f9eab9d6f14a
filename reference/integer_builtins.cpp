// The integer, relational, conversion and shuffle functions.
#include <algorithm>
#include <array>
#include <bit>

#include "core/text.hpp"
#include "reference/values.hpp"

namespace clstress::oracles {
namespace {

__extension__ using UnsignedWide = unsigned __int128;

// One lane of each argument, as the first argument's type reads them.
struct Operands {
  Lane lane;
  Wide a = 0;
  Wide b = 0;
  Wide c = 0;

  Wide saturated(Wide number) const { return std::clamp(number, lane.least(), lane.most()); }
  std::uint64_t bits(Wide number) const { return lane.wrapped(number).bits; }
};

Wide high_half(const Operands& x) {
  if (x.lane.is_signed) return x.a * x.b >> x.lane.bits;
  return static_cast<Wide>(static_cast<UnsignedWide>(x.a) * static_cast<UnsignedWide>(x.b) >>
                           x.lane.bits);
}

Wide sum_without_overflow(const Operands& x, Wide first) {
  return x.lane.read(arithmetic("+", x.lane, x.lane.wrapped(first), x.lane.wrapped(x.c)));
}

Wide product_of_24_bits(const Operands& x) {
  const Lane narrow{24, x.lane.is_signed};
  if (std::min(x.a, x.b) < narrow.least() || std::max(x.a, x.b) > narrow.most())
    unknown("mul24 of more than 24 bits");
  return x.lane.read(arithmetic("*", x.lane, x.lane.wrapped(x.a), x.lane.wrapped(x.b)));
}

struct LaneFunction {
  std::string_view name;
  Wide (*apply)(const Operands&);
};

using In = const Operands&;
constexpr std::array<LaneFunction, 20> lane_functions{{
    {"abs", [](In x) { return x.a < 0 ? -x.a : x.a; }},
    {"abs_diff", [](In x) { return x.a < x.b ? x.b - x.a : x.a - x.b; }},
    {"add_sat", [](In x) { return x.saturated(x.a + x.b); }},
    {"sub_sat", [](In x) { return x.saturated(x.a - x.b); }},
    {"hadd", [](In x) { return (x.a + x.b) >> 1; }},
    {"rhadd", [](In x) { return (x.a + x.b + 1) >> 1; }},
    {"min", [](In x) { return std::min(x.a, x.b); }},
    {"max", [](In x) { return std::max(x.a, x.b); }},
    {"clamp",
     [](In x) {
       if (x.b > x.c) undefined("clamp with its bounds reversed");
       return std::clamp(x.a, x.b, x.c);
     }},
    {"clz", [](In x) -> Wide { return x.lane.bits - std::bit_width(x.bits(x.a)); }},
    {"ctz",
     [](In x) -> Wide { return std::min<unsigned>(x.lane.bits, std::countr_zero(x.bits(x.a))); }},
    {"popcount", [](In x) -> Wide { return std::popcount(x.bits(x.a)); }},
    {"mul_hi", high_half},
    {"mad_hi", [](In x) { return sum_without_overflow(x, high_half(x)); }},
    {"mad_sat",
     [](In x) {
       const bool is_past_all = !x.lane.is_signed && high_half(x) != 0;
       return is_past_all ? x.lane.most() : x.saturated(x.a * x.b + x.c);
     }},
    {"mul24", product_of_24_bits},
    {"mad24", [](In x) { return sum_without_overflow(x, product_of_24_bits(x)); }},
    {"rotate",
     [](In x) {
       const auto places = static_cast<unsigned>(x.bits(x.b) % x.lane.bits);
       const Wide bits = x.bits(x.a);
       return bits << places | bits >> (x.lane.bits - places);
     }},
    {"upsample", [](In x) { return x.a * (Wide{1} << x.lane.bits) + x.bits(x.b); }},
    {"bitselect", [](In x) { return (x.a & ~x.c) | (x.b & x.c); }},
}};

Value lane_by_lane(const LaneFunction& function, const Node& call,
                   const std::vector<Value>& arguments) {
  const Lane lane = lane_of(*call[0].converted);
  Value result(cells_in(*call.type));
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto operand = [&](std::size_t index) {
      return index < arguments.size() ? lane.read(lane_at(arguments[index], i)) : 0;
    };
    result[i] =
        lane_of(*call.type).wrapped(function.apply({lane, operand(0), operand(1), operand(2)}));
  }
  return result;
}

Value conversion(const Node& call, Value value) {
  const Lane from = lane_of(*call[0].converted);
  const Lane to = lane_of(*call.type);
  const bool saturates = contains(call.name, "_sat");
  for (Cell& cell : value) {
    cell = saturates ? to.wrapped(std::clamp(from.read(cell), to.least(), to.most()))
                     : converted(cell, from, to);
  }
  return value;
}

Value selection(const Node& call, const std::vector<Value>& arguments) {
  const Lane lane = lane_of(*call[2].converted);
  Value result = arguments[0];
  for (std::size_t i = 0; i < result.size(); ++i) {
    const Cell& choice = arguments[2].at(i);
    if (result.size() == 1 ? is_true(choice) : lane.has_top_bit(choice))
      result[i] = arguments[1].at(i);
  }
  return result;
}

Value shuffled(const std::vector<Value>& arguments) {
  Value lanes = arguments[0];
  if (arguments.size() == 3) lanes.insert(lanes.end(), arguments[1].begin(), arguments[1].end());
  Value result;
  for (const Cell& index : arguments.back()) result.push_back(lanes[index.bits % lanes.size()]);
  return result;
}

}  // namespace

std::optional<Value> integer_builtin(const Node& call, const std::vector<Value>& arguments) {
  const auto* function = std::ranges::find(lane_functions, call.name, &LaneFunction::name);
  if (function != lane_functions.end()) return lane_by_lane(*function, call, arguments);
  if (call.name.starts_with("convert_")) return conversion(call, arguments[0]);
  if (call.name == "select") return selection(call, arguments);
  if (call.name == "shuffle" || call.name == "shuffle2") return shuffled(arguments);
  if (call.name != "any" && call.name != "all") return std::nullopt;
  const Lane lane = lane_of(*call[0].converted);
  const std::size_t set =
      std::ranges::count_if(arguments[0], [&](const Cell& cell) { return lane.has_top_bit(cell); });
  return Value{{set >= (call.name == "any" ? 1 : arguments[0].size()) ? 1U : 0U}};
}

}  // namespace clstress::oracles
