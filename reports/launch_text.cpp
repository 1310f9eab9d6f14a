#include "reports/launch_text.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include <fmt/core.h>

#include "core/launch_plan.hpp"
#include "core/text.hpp"
#include "reports/privacy.hpp"

namespace clstress {
namespace {

std::uint64_t bits_of(std::string_view bytes) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), std::min(bytes.size(), sizeof bits));
  return bits;
}

template <class Float>
std::optional<std::string> float_literal(Float value, std::string_view suffix) {
  if (!std::isfinite(value)) return std::nullopt;
  const std::string digits = fmt::format("{}", value);
  const bool whole = digits.find_first_of(".e") == std::string::npos;
  return fmt::format("{}{}{}", digits, whole ? ".0" : "", suffix);
}

// The first scalars of a value, buffer or image, such as "3, 1, 4, ...".
std::string first_values(const ArgumentPlan& plan) {
  constexpr std::size_t most_shown = 16;
  const KernelArgument element = plan.element();
  const std::vector<ScalarField>& fields = element.fields;
  std::vector<std::string> numbers;
  for (std::size_t i = 0; !fields.empty(); ++i) {
    const ScalarField& field = fields[i % fields.size()];
    const std::size_t offset = i / fields.size() * element.bytes + field.offset;
    if (offset + field.bytes > plan.pattern.size()) break;
    if (i == most_shown) {
      numbers.emplace_back("...");
      break;
    }
    const std::string_view bytes = std::string_view(plan.pattern).substr(offset, field.bytes);
    numbers.push_back(
        scalar_literal(bytes, field.kind).value_or(fmt::format("bits {:#x}", bits_of(bytes))));
  }
  return numbers.empty() ? "0" : join(numbers, ", ");
}

// What follows an argument's declaration, such as " = {3, 1, 4, ...}, 64 bytes".
std::string contents_text(const LaunchPlan& launch, const ArgumentPlan& plan, bool shows_values) {
  const ArgumentKind kind = plan.argument.kind;
  if (plan.is_null) return " = NULL";
  if (plan.same_as) return " = " + launch.arguments.at(*plan.same_as).argument.name;
  if (kind == ArgumentKind::local) return fmt::format(", {} bytes", plan.bytes);
  if (kind == ArgumentKind::sampler) {
    return fmt::format(", {}normalised, {}, {}", plan.sampler.normalized ? "" : "not ",
                       name_of(plan.sampler.addressing),
                       plan.sampler.linear ? "linear" : "nearest");
  }
  if (kind == ArgumentKind::value) return shows_values ? " = " + first_values(plan) : "";
  if (!is_buffer_or_image(plan.argument)) return "";
  const std::string values = shows_values
                                 ? fmt::format(" = {{{}}}{}", first_values(plan),
                                               plan.pattern.size() < plan.bytes ? " repeated" : "")
                                 : "";
  if (kind != ArgumentKind::image) return fmt::format("{}, {} bytes", values, plan.bytes);
  const auto [width, height, depth] = plan.image.size;
  return fmt::format("{}, {}x{}x{} texels of {} {}", values, width, height, depth,
                     name_of(plan.image.order), name_of(plan.image.type));
}

}  // namespace

std::optional<std::string> scalar_literal(std::string_view bytes, ScalarKind kind) {
  const std::uint64_t bits = bits_of(bytes);
  if (kind == ScalarKind::unsigned_integer)
    return fmt::format("{}{}", bits, bits >> 31 != 0 ? "u" : "");
  if (kind == ScalarKind::signed_integer) {
    const std::size_t unused = 64 - 8 * bytes.size();
    const std::int64_t value = static_cast<std::int64_t>(bits << unused) >> unused;
    return value == INT64_MIN ? "CL_LONG_MIN" : std::to_string(value);
  }
  if (bytes.size() == 4)
    return float_literal(std::bit_cast<float>(static_cast<std::uint32_t>(bits)), "f");
  if (bytes.size() == 8) return float_literal(std::bit_cast<double>(bits), "");
  return std::nullopt;
}

std::string declaration_of(const KernelArgument& argument) {
  const ArgumentKind kind = argument.kind;
  if (kind == ArgumentKind::global || kind == ArgumentKind::constant ||
      kind == ArgumentKind::local) {
    return fmt::format("{} {} *{}", name_of(kind), argument.type, argument.name);
  }
  return fmt::format("{}{} {}", kind == ArgumentKind::pipe ? "pipe " : "", argument.type,
                     argument.name);
}

std::string join_sizes(const std::vector<std::uint64_t>& sizes) {
  std::vector<std::string> numbers;
  for (const std::uint64_t size : sizes) numbers.push_back(std::to_string(size));
  return join(numbers, ", ");
}

std::string launch_text(const Finding& finding) {
  if (finding.depth != Depth::launch || finding.outcome.stage < Stage::args) return "";
  std::string text;
  for (const KernelSignature& kernel : finding.kernels) {
    const LaunchPlan plan = plan_launch(kernel, finding.repro.launch);
    text += fmt::format("{}: global size {}; local size {}", plan.kernel, join_sizes(plan.global),
                        plan.local.empty() ? "left to the driver" : join_sizes(plan.local));
    if (!plan.offset.empty()) text += "; global offset " + join_sizes(plan.offset);
    for (const ArgumentPlan& argument : plan.arguments) {
      text += "\n  " + declaration_of(argument.argument) +
              contents_text(plan, argument, !is_data_withheld(finding));
    }
    text += '\n';
  }
  return text;
}

}  // namespace clstress
