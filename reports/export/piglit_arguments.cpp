#include "reports/export/piglit_arguments.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/text.hpp"
#include "reports/export/formats.hpp"

namespace clstress::exported {
namespace {

using reference::Scalar;
using reference::ScalarType;

// piglit matches regular expressions against the rest of a list for each value in it.
constexpr std::size_t most_listed_values = 4096;

std::string piglit_type(ScalarType type) {
  if (type.kind == ScalarKind::floating)
    return type.bytes == 2 ? "half" : type.bytes == 4 ? "float" : "double";
  constexpr std::array names{"char", "short", "int", "long"};
  return std::string(type.kind == ScalarKind::unsigned_integer ? "u" : "") +
         names.at(std::countr_zero(type.bytes));
}

double float_value(std::uint64_t bits, unsigned bytes) {
  if (bytes == 8) return std::bit_cast<double>(bits);
  if (bytes == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  const double magnitude = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                           : exponent == 0 ? std::ldexp(fraction, -24)
                                           : std::ldexp(1024 + fraction, exponent - 25);
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

// `as_bits` is for what is not a number of that type: a float, or a part of a struct.
std::string number_text(std::uint64_t bits, ScalarType type, bool as_bits) {
  if (type.kind == ScalarKind::floating) return fmt::format("{:a}", float_value(bits, type.bytes));
  if (type.kind == ScalarKind::unsigned_integer)
    return as_bits && bits != 0 ? fmt::format("{:#x}", bits) : std::to_string(bits);
  const unsigned unused = 64 - 8 * type.bytes;
  return std::to_string(static_cast<std::int64_t>(bits << unused) >> unused);
}

std::string list_text(const std::vector<std::string>& numbers) {
  constexpr std::size_t numbers_a_line = 8;
  if (numbers.size() > most_listed_values)
    throw Inexpressible("its data is too long for piglit's lists; reduce it first");
  std::string text;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    text += (i == 0 ? "" : i % numbers_a_line == 0 ? " \\\n  " : " ") + numbers[i];
  }
  return text;
}

// The shortest start of the list that gives all of it when repeated.
std::string repeated_list_text(std::vector<std::string> numbers, std::uint64_t count) {
  for (std::size_t period = 1; period < numbers.size(); period *= 2) {
    if (numbers.size() % period == 0 &&
        std::equal(numbers.begin() + period, numbers.end(), numbers.begin())) {
      numbers.resize(period);
    }
  }
  return (numbers.size() < count ? "repeat " : "") + list_text(numbers);
}

// How a piece of memory is listed. Integers keep their type. Anything else is given as its bits,
// since piglit's floats lose a NaN's payload and its halves lose denormals.
struct Listing {
  ScalarType type;
  bool as_bits = false;
};

Listing listing_for(const KernelArgument& element, std::uint64_t bytes) {
  const std::vector<ScalarField>& fields = element.fields;
  const bool is_uniform = !fields.empty() && std::ranges::all_of(fields, [&](const auto& field) {
    return field.kind == fields[0].kind && field.bytes == fields[0].bytes;
  });
  std::uint64_t size = is_uniform ? std::bit_floor(std::clamp(fields[0].bytes, 1U, 8U)) : 4;
  size = std::gcd(size, bytes);
  const bool is_integer = is_uniform && fields[0].kind != ScalarKind::floating;
  return {
      {is_integer ? fields[0].kind : ScalarKind::unsigned_integer, static_cast<std::uint8_t>(size)},
      !is_integer};
}

std::vector<std::string> numbers_in(const std::string& bytes, Listing listing) {
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at + listing.type.bytes <= bytes.size(); at += listing.type.bytes) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes[at], listing.type.bytes);
    numbers.push_back(number_text(bits, listing.type, listing.as_bits));
  }
  return numbers;
}

std::string first_bytes(const ArgumentPlan& plan, std::uint64_t count) {
  std::string bytes(count, '\0');
  for (std::size_t i = 0; i < count && !plan.pattern.empty(); ++i)
    bytes[i] = plan.pattern[i % plan.pattern.size()];
  return bytes;
}

std::string contents_list(const ArgumentPlan& plan, Listing listing) {
  const std::uint64_t unit = listing.type.bytes;
  const std::uint64_t period = std::lcm(std::max<std::uint64_t>(plan.pattern.size(), 1), unit);
  return repeated_list_text(numbers_in(first_bytes(plan, std::min(period, plan.bytes)), listing),
                            plan.bytes / unit);
}

// A driver sees only a value's size, so a struct goes as a vector of that size.
std::string vector_type(const ArgumentPlan& plan, Listing& listing) {
  if (!std::has_single_bit(plan.bytes) || plan.bytes > most_local_bytes) {
    throw Inexpressible(fmt::format("piglit has no type of the {} bytes that '{}' takes",
                                    plan.bytes, plan.argument.name));
  }
  if (plan.bytes / listing.type.bytes > 16) listing = {{ScalarKind::unsigned_integer, 8}, true};
  const std::uint64_t lanes = plan.bytes / listing.type.bytes;
  return piglit_type(listing.type) + (lanes == 1 ? "" : std::to_string(lanes));
}

std::string image_input(const ArgumentPlan& plan, Listing listing) {
  if (plan.argument.type != "image2d_t")
    throw Inexpressible("piglit has no " + plan.argument.type + ", only image2d_t");
  const std::size_t lanes = plan.image.lanes().size();
  return fmt::format(
      "image {}{} {} \\\n  image_type 2d image_width {} image_height {} image_channel_order {} "
      "image_channel_data_type {}",
      piglit_type(listing.type), lanes == 1 ? "" : std::to_string(lanes),
      contents_list(plan, listing), plan.image.size[0], plan.image.size[1],
      name_of(plan.image.order), name_of(plan.image.type));
}

// The distance from a float to the next one of greater magnitude, which is piglit's ULP.
double ulp_of(std::uint64_t bits, unsigned bytes) {
  return std::abs(float_value(bits + 1, bytes) - float_value(bits, bytes));
}

// piglit has one tolerance for a buffer, so each range becomes its middle and the widest sets it.
std::string float_output(const std::vector<Scalar>& scalars, ScalarType type,
                         const Mismatch& mismatch) {
  const std::uint64_t sign = 1ULL << (8 * type.bytes - 1);
  const auto value_of = [&](std::uint64_t bits) { return float_value(bits, type.bytes); };
  std::vector<std::string> numbers;
  std::vector<std::uint64_t> middles;
  double tolerance = 0;
  for (const Scalar& scalar : scalars) {
    std::uint64_t middle = scalar.bits;
    if (scalar.precision == Scalar::Precision::range) {
      const bool has_one_sign = ((scalar.bits ^ scalar.high) & sign) == 0;
      middle = has_one_sign ? std::midpoint(scalar.bits, scalar.high) : 0;
      const double reach = std::max(value_of(middle) - value_of(scalar.bits),
                                    value_of(scalar.high) - value_of(middle));
      const double ulps = std::ceil(reach / ulp_of(middle, type.bytes));
      if (scalar.may_be_nan || !std::isfinite(reach) || !std::isfinite(ulps))
        throw Inexpressible("one of its results may be a number or not, and piglit expects one");
      tolerance = std::max(tolerance, ulps);
    }
    middles.push_back(middle);
    numbers.push_back(
        scalar.precision == Scalar::Precision::nan ? "nan" : number_text(middle, type, false));
  }
  const std::size_t wrong = mismatch.offset / type.bytes;
  const double expected = value_of(middles.at(wrong));
  if (scalars[wrong].precision == Scalar::Precision::nan || !std::isfinite(expected)) {
    throw Inexpressible(
        "piglit accepts any number where a NaN or an infinity is right; try --as pocl");
  }
  const double actual = value_of(mismatch.actual);
  // Past this, piglit accepts any value.
  const double most_ulps = std::ldexp(1, type.bytes == 8 ? 53 : type.bytes == 4 ? 24 : 11);
  const bool is_caught = std::isnan(actual) || std::abs(actual - expected) >
                                                   tolerance * ulp_of(middles[wrong], type.bytes);
  if (!is_caught || tolerance >= most_ulps) {
    throw Inexpressible(
        "piglit's comparison of floats, with one tolerance for a buffer, accepts the wrong value");
  }
  return fmt::format("buffer {}[{}] {} tolerance {:.0f} ulp", piglit_type(type), scalars.size(),
                     repeated_list_text(numbers, scalars.size()), tolerance);
}

}  // namespace

std::string piglit_input(const ArgumentPlan& plan) {
  const KernelArgument& argument = plan.argument;
  if (plan.same_as) throw Inexpressible("piglit cannot give two arguments one buffer");
  if (plan.is_null) return "buffer int[1] NULL";
  Listing listing = listing_for(plan.element(), plan.bytes);
  switch (argument.kind) {
    case ArgumentKind::value: {
      const std::string type = vector_type(plan, listing);
      return type + " " + list_text(numbers_in(first_bytes(plan, plan.bytes), listing));
    }
    case ArgumentKind::local: return vector_type(plan, listing) + " NULL";
    case ArgumentKind::global:
    case ArgumentKind::constant:
      return fmt::format("buffer {}[{}] {}", piglit_type(listing.type),
                         plan.bytes / listing.type.bytes, contents_list(plan, listing));
    case ArgumentKind::image: return image_input(plan, listing);
    case ArgumentKind::sampler:
      return fmt::format("sampler normalized_coords {:d} addressing_mode {} filter_mode {}",
                         plan.sampler.normalized, name_of(plan.sampler.addressing),
                         plan.sampler.linear ? "linear" : "nearest");
    default: throw Inexpressible(fmt::format("piglit has no {} arguments", name_of(argument.kind)));
  }
}

std::string piglit_output(const reference::Execution& execution, std::uint32_t index,
                          const Mismatch& mismatch) {
  const ArgumentPlan& plan = execution.plan.arguments.at(index);
  std::vector<reference::ExpectedValue> values = execution.values;
  std::erase_if(values, [&](const auto& value) { return value.argument != index; });
  std::uint64_t listed = 0;
  for (const reference::ExpectedValue& value : values) listed += value.type.bytes;
  if (values.empty() || listed != plan.bytes) {
    throw Inexpressible(
        fmt::format("piglit compares all of '{}', and the specification leaves a part of it open",
                    plan.argument.name));
  }
  if (std::ranges::all_of(values, [](const auto& value) { return value.value.is_exact(); })) {
    ArgumentPlan after = plan;
    after.pattern.assign(plan.bytes, '\0');
    for (const reference::ExpectedValue& value : values)
      std::memcpy(&after.pattern.at(value.offset), &value.value.bits, value.type.bytes);
    return piglit_input(after);
  }
  const ScalarType type =
      std::ranges::find_if(values, [](const auto& value) { return !value.value.is_exact(); })->type;
  std::vector<Scalar> scalars;
  for (const reference::ExpectedValue& value : values) {
    if (value.type.bytes != type.bytes || (value.is_stored() && value.type != type))
      throw Inexpressible("its buffer mixes inexact floats with other types");
    scalars.push_back(value.value);
  }
  return float_output(scalars, type, mismatch);
}

}  // namespace clstress::exported
