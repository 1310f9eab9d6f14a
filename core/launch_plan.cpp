#include "core/launch_plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/text.hpp"

namespace clstress {
namespace {

std::uint64_t half_bits(float value) {
  const std::uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  const float magnitude = std::fabs(value);
  if (std::isnan(value)) return sign | 0x7e00;
  if (magnitude >= 65520.0F) return sign | 0x7c00;
  const int exponent = std::max(std::ilogb(magnitude), -14);
  const auto significand =
      static_cast<std::uint64_t>(std::lrint(std::ldexp(magnitude, 10 - exponent)));
  return sign | ((static_cast<std::uint64_t>(exponent + 14) << 10) + significand);
}

std::uint64_t scalar_bits(const ScalarField& field, long double value) {
  if (field.kind != ScalarKind::floating) {
    value = std::isnan(value) ? 0 : std::clamp(value, -0x1p63L, 0x1p64L - 1);
    return value < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value))
                     : static_cast<std::uint64_t>(value);
  }
  if (field.bytes == 2) return half_bits(static_cast<float>(value));
  if (field.bytes == 4) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  return std::bit_cast<std::uint64_t>(static_cast<double>(value));
}

std::string encode_elements(const KernelArgument& argument, const std::vector<long double>& values,
                            std::size_t elements) {
  static_assert(std::endian::native == std::endian::little);
  std::string bytes(elements * argument.bytes, '\0');
  std::size_t next = 0;
  for (std::size_t element = 0; element < elements; ++element) {
    for (const ScalarField& field : argument.fields) {
      const std::uint64_t bits = scalar_bits(field, values[next++ % values.size()]);
      std::memcpy(&bytes[element * argument.bytes + field.offset], &bits,
                  std::min<std::size_t>(field.bytes, sizeof bits));
    }
  }
  return bytes;
}

ImageLayout default_image(const KernelArgument& image) {
  const bool is_depth = contains(image.type, "depth");
  ImageLayout layout{.order = is_depth ? ChannelOrder::depth : ChannelOrder::rgba,
                     .type = is_depth || image.channel == ScalarKind::floating ? ChannelType::float_
                             : image.channel == ScalarKind::signed_integer
                                 ? ChannelType::signed_int32
                                 : ChannelType::unsigned_int32,
                     .size = {image_side, 1, 1}};
  const bool is_line = image.type.starts_with("image1d");
  if (!is_line) layout.size[1] = image_side;
  if (image.type.starts_with("image3d") || contains(image.type, "array")) {
    layout.size.at(is_line ? 1 : 2) = image_layers;
  }
  return layout;
}

std::string encode_expected(const KernelArgument& element, const std::vector<long double>& values) {
  if (values.empty() || element.fields.empty()) return {};
  const std::size_t whole = (values.size() - 1) / element.fields.size();
  const ScalarField& last = element.fields[(values.size() - 1) % element.fields.size()];
  std::string bytes = encode_elements(element, values, whole + 1);
  bytes.resize(whole * element.bytes + last.offset + last.bytes);
  return bytes;
}

std::uint64_t default_buffer_bytes(const KernelArgument& argument, std::uint64_t items) {
  const std::uint64_t element = argument.bytes;
  if (argument.kind == ArgumentKind::local) return std::max<std::uint64_t>(4096, element);
  if (argument.kind == ArgumentKind::constant) return std::max<std::uint64_t>(16384, element);
  return std::max<std::uint64_t>(1 << 20, element * items);
}

ArgumentPlan plan_argument(const KernelArgument& argument, const ArgumentValue& given,
                           std::uint64_t items) {
  ArgumentPlan plan{.argument = argument};
  plan.is_null = given.is_null && is_buffer(argument);
  if (plan.is_null) return plan;
  if (argument.kind == ArgumentKind::image) {
    plan.image = given.image.value_or(default_image(argument));
  }
  if (is_buffer_or_image(argument)) {
    plan.expected = encode_expected(plan.element(), given.expect);
    plan.tolerance = given.tolerance;
  }
  switch (argument.kind) {
    case ArgumentKind::value:
      plan.bytes = argument.bytes;
      plan.pattern =
          encode_elements(argument, given.values.empty() ? std::vector{1.0L} : given.values, 1);
      if (!given.data.empty()) plan.pattern = given.data;
      plan.pattern.resize(plan.bytes);
      break;
    case ArgumentKind::global:
    case ArgumentKind::constant:
    case ArgumentKind::local:
      plan.bytes = given.bytes != 0 ? given.bytes : given.data.size();
      if (plan.bytes == 0) {
        plan.bytes =
            std::max<std::uint64_t>(default_buffer_bytes(argument, items), plan.expected.size());
      }
      if (!given.values.empty() && !argument.fields.empty()) {
        const std::size_t scalars = std::lcm(given.values.size(), argument.fields.size());
        plan.pattern = encode_elements(argument, given.values, scalars / argument.fields.size());
      }
      break;
    case ArgumentKind::image:
      plan.bytes = plan.image.bytes();
      plan.pattern = encode_elements(plan.element(), given.values, given.values.size());
      break;
    case ArgumentKind::sampler:
      plan.sampler = given.sampler.value_or(Sampler{
          .addressing = given.values.empty() ? Addressing::clamp_to_edge : Addressing::clamp});
      break;
    default: break;
  }
  if (is_buffer_or_image(argument) && !given.data.empty()) plan.pattern = given.data;
  return plan;
}

}  // namespace

KernelArgument ArgumentPlan::element() const {
  if (argument.kind != ArgumentKind::image) return argument;
  return {.bytes = image.channel().bytes, .fields = {image.channel()}};
}

LaunchPlan plan_launch(const KernelSignature& kernel, const Launch& launch) {
  LaunchPlan plan{
      .kernel = kernel.name, .global = launch.global, .local = launch.local, .load = launch.load};
  if (plan.local.empty()) plan.local = kernel.required_group;
  if (plan.global.empty()) {
    if (plan.local.empty()) plan.local = {4};
    plan.global = plan.local;
  }
  if (!plan.local.empty()) {
    const std::size_t dimensions = std::max(plan.global.size(), plan.local.size());
    plan.global.resize(dimensions, 1);
    plan.local.resize(dimensions, 1);
  }

  if (!launch.offset.empty()) {
    plan.offset = launch.offset;
    plan.offset.resize(plan.global.size(), 0);
  }
  const std::uint64_t items =
      std::accumulate(plan.global.begin(), plan.global.end(), std::uint64_t{1}, std::multiplies());
  const ArgumentValue unset;
  std::map<unsigned, std::uint32_t> first_to_share;
  for (const KernelArgument& argument : kernel.arguments) {
    auto found = launch.arguments.find(kernel.name + "." + argument.name);
    if (found == launch.arguments.end()) found = launch.arguments.find(argument.name);
    const ArgumentValue& given = found != launch.arguments.end() ? found->second : unset;
    ArgumentPlan planned = plan_argument(argument, given, items);
    if (given.shared != 0 && is_buffer(argument) && !planned.is_null) {
      const auto [first, is_new] = first_to_share.try_emplace(
          given.shared, static_cast<std::uint32_t>(plan.arguments.size()));
      if (!is_new) {
        planned.same_as = first->second;
        planned.bytes = plan.arguments[first->second].bytes;
        planned.pattern.clear();
      }
    }
    plan.arguments.push_back(std::move(planned));
  }
  return plan;
}

}  // namespace clstress
