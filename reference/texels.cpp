#include "reference/texels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace clstress::reference {
namespace {

constexpr ir::Type float_lane{ir::Kind::floating, 4, 1};

Value float_channel(float number) { return {{.bits = std::bit_cast<std::uint32_t>(number)}}; }

// Float channels keep their bits, but for denormals and NaNs.
Value through_image(const Value& channel) {
  if (channel.scalar.precision != Scalar::Precision::range && !channel.is_exact()) return channel;
  const double low = real_of(channel.scalar.bits, float_lane);
  const double high = channel.is_exact() ? low : real_of(channel.scalar.high, float_lane);
  if (std::isnan(low)) return {{.precision = Scalar::Precision::nan}};
  if (low >= 0x1p-126 || high <= -0x1p-126 || (low == 0 && high == 0)) return channel;
  return merged(merged(channel, {}, float_lane), float_channel(-0.0F), float_lane);
}

// The stored number that stands for 1.
double normalised_one(ir::Type stored) {
  return std::ldexp(1, 8 * stored.bytes - (stored.kind == ir::Kind::signed_integer ? 1 : 0)) - 1;
}

// The specification allows 1.5 ULP, and none at 0 and at the ends of the range.
Value from_normalised(const Value& channel, ir::Type stored) {
  const auto number = static_cast<double>(number_in(channel, stored));
  const auto nearest = static_cast<float>(std::max(number / normalised_one(stored), -1.0));
  if (nearest == 0 || std::fabs(nearest) == 1) return float_channel(nearest);
  const std::uint64_t bits = float_channel(nearest).scalar.bits;
  return merged({{.bits = bits - 2}}, {{.bits = bits + 2}}, float_lane);
}

// The specification allows an error of 0.6, so near a half either integer may be stored.
Value to_normalised(const Value& lane, ir::Type stored) {
  const bool is_range = lane.scalar.precision == Scalar::Precision::range;
  if ((!lane.is_exact() && !is_range) || lane.scalar.may_be_nan) return Value::any();
  const auto scaled = [&](std::uint64_t bits) {
    const double least = stored.kind == ir::Kind::signed_integer ? -1 : 0;
    return std::clamp(real_of(bits, float_lane), least, 1.0) * normalised_one(stored);
  };
  const double low = std::ceil(scaled(lane.scalar.bits) - 0.61);
  const double high = std::floor(scaled(is_range ? lane.scalar.high : lane.scalar.bits) + 0.61);
  // Both of the two lowest signed numbers stand for -1.
  if (low != high || low == -normalised_one(stored)) return Value::any();
  return integer_value(static_cast<std::int64_t>(low), stored);
}

Value read_channel(const Value& channel, const ImageLayout& layout, const FloatRules& rules) {
  const ir::Type stored = stored_type(layout).lane();
  const ir::Type seen = colour_type(layout).lane();
  if (stored == seen) return seen == float_lane ? through_image(channel) : channel;
  if (!channel.is_exact()) return Value::any();
  if (!layout.is_normalised()) return converted(channel, stored, seen, rules);
  return rules.embedded_profile ? Value::any() : from_normalised(channel, stored);
}

Value written_channel(const Value& lane, const ImageLayout& layout, const FloatRules& rules) {
  const ir::Type stored = stored_type(layout).lane();
  const ir::Type seen = colour_type(layout).lane();
  if (stored == seen) return seen == float_lane ? through_image(lane) : lane;
  if (layout.is_normalised() && !rules.embedded_profile) return to_normalised(lane, stored);
  if (seen == float_lane || !lane.is_exact() || !fits(number_in(lane, seen), stored)) {
    return Value::any();
  }
  return integer_value(number_in(lane, seen), stored);
}

std::size_t lane_index(char lane) { return std::string_view("xyzw").find(lane); }

}  // namespace

ir::Type stored_type(const ImageLayout& layout) {
  const ScalarField channel = layout.channel();
  return {channel.kind == ScalarKind::floating         ? ir::Kind::floating
          : channel.kind == ScalarKind::signed_integer ? ir::Kind::signed_integer
                                                       : ir::Kind::unsigned_integer,
          static_cast<std::uint8_t>(channel.bytes),
          static_cast<std::uint8_t>(layout.lanes().size())};
}

ir::Type colour_type(const ImageLayout& layout) {
  return {layout.is_normalised() ? ir::Kind::floating : stored_type(layout).kind, 4,
          static_cast<std::uint8_t>(layout.order == ChannelOrder::depth ? 1 : 4)};
}

std::array<Value, 4> colour_of(const std::array<Value, 4>& channels, const ImageLayout& layout,
                               const FloatRules& rules) {
  std::array<Value, 4> colour;
  colour[3] = colour_type(layout).lane() == float_lane ? float_channel(1) : Value{{.bits = 1}};
  for (std::size_t i = 0; i < layout.lanes().size(); ++i) {
    colour.at(lane_index(layout.lanes()[i])) = read_channel(channels.at(i), layout, rules);
  }
  if (layout.order == ChannelOrder::intensity) colour[3] = colour[0];
  if (layout.order == ChannelOrder::intensity || layout.order == ChannelOrder::luminance) {
    colour[1] = colour[2] = colour[0];
  }
  return colour;
}

std::array<Value, 4> channels_of(const Value* colour, const ImageLayout& layout,
                                 const FloatRules& rules) {
  std::array<Value, 4> channels;
  for (std::size_t i = 0; i < layout.lanes().size(); ++i) {
    channels.at(i) = written_channel(colour[lane_index(layout.lanes()[i])], layout, rules);
  }
  return channels;
}

}  // namespace clstress::reference
