#include "reports/wrong_result.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/launch_plan.hpp"
#include "core/text.hpp"
#include "reports/escape.hpp"

namespace clstress {
namespace {

// The argument that holds the wrong value; an empty plan if the kernel's signature is unknown.
ArgumentPlan wrong_argument(const Finding& finding) {
  const Mismatch& mismatch = *finding.outcome.mismatch;
  for (const KernelSignature& kernel : finding.kernels) {
    if (kernel.name != mismatch.kernel) continue;
    for (ArgumentPlan& plan : plan_launch(kernel, finding.repro.launch).arguments) {
      if (plan.argument.name == mismatch.buffer) return std::move(plan);
    }
  }
  return {};
}

std::string float_text(std::uint64_t bits, std::uint32_t bytes) {
  if (is_nan(bits, bytes)) return "NaN";
  if (bytes == 8) return fmt::format("{}", std::bit_cast<double>(bits));
  if (bytes == 4) return fmt::format("{}", std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  const int exponent = static_cast<int>(bits >> 10) & 31;
  const auto significand = static_cast<float>((bits & 0x3ff) + (exponent > 0 ? 0x400 : 0));
  const float half =
      exponent == 31 ? INFINITY : std::ldexp(significand, std::max(exponent, 1) - 25);
  return fmt::format("{}", (bits & 0x8000) != 0 ? -half : half);
}

bool is_signed(const KernelArgument& argument, std::uint64_t offset) {
  return std::ranges::any_of(argument.fields, [&](const ScalarField& field) {
    return field.kind == ScalarKind::signed_integer &&
           field.offset == offset % std::max(argument.bytes, 1U);
  });
}

// "-1 (0xffffffff)"
std::string value_text(const Finding& finding, std::uint64_t bits) {
  const Mismatch& mismatch = *finding.outcome.mismatch;
  std::string number = std::to_string(bits);
  if (mismatch.is_float) {
    number = float_text(bits, mismatch.bytes);
  } else if (is_signed(wrong_argument(finding).element(), mismatch.offset)) {
    const unsigned unused = 64 - 8 * std::clamp(mismatch.bytes, 1U, 8U);
    number = std::to_string(static_cast<std::int64_t>(bits << unused) >> unused);
  }
  return fmt::format("{} ({:#x})", number, bits);
}

std::string_view grounds_text(const Finding& finding) {
  const Mismatch& mismatch = *finding.outcome.mismatch;
  if (!mismatch.argument.empty()) return "The kernel only copies its arguments, so";
  if (!mismatch.assumed) return "This launch has no undefined behaviour, so by the specification";
  return mismatch.offset < wrong_argument(finding).expected.size()
             ? "According to the values that the user expects,"
             : "The user states that the kernel has no undefined behaviour, so";
}

}  // namespace

std::uint64_t infinity_bits(std::uint32_t bytes) {
  return bytes == 2 ? 0x7c00 : bytes == 4 ? 0x7f800000 : 0x7ff0000000000000;
}

bool is_nan(std::uint64_t bits, std::uint32_t bytes) {
  const std::uint64_t infinity = infinity_bits(bytes);
  return (bits & (infinity | (infinity - 1))) > infinity;
}

std::string wrong_place_text(const Finding& finding) {
  const Mismatch& mismatch = *finding.outcome.mismatch;
  const ArgumentPlan plan = wrong_argument(finding);
  const KernelArgument& argument = plan.argument;
  if (argument.kind == ArgumentKind::image) {
    const ImageLayout& image = plan.image;
    const std::uint64_t texel = mismatch.offset / image.texel_bytes();
    std::string position = std::to_string(texel % image.size[0]);
    if (!contains(argument.type, "1d") || contains(argument.type, "array")) {
      position += fmt::format(", {}", texel / image.size[0] % image.size[1]);
    }
    if (contains(argument.type, "3d") || contains(argument.type, "2d_array")) {
      position += fmt::format(", {}", texel / image.size[0] / image.size[1]);
    }
    return fmt::format("channel {} of texel ({}) of '{}'",
                       image.lanes()[mismatch.offset % image.texel_bytes() / image.channel().bytes],
                       position, mismatch.buffer);
  }
  if (argument.bytes == 0) return fmt::format("byte {} of '{}'", mismatch.offset, mismatch.buffer);
  std::string element = fmt::format("{}[{}]", mismatch.buffer, mismatch.offset / argument.bytes);
  if (argument.bytes == mismatch.bytes) return element;
  return fmt::format("the value at byte {} of {}", mismatch.offset % argument.bytes, element);
}

std::string right_value_text(const Finding& finding) {
  const Mismatch& mismatch = *finding.outcome.mismatch;
  if (mismatch.nan_is_right && is_nan(mismatch.expected, mismatch.bytes)) return "NaN";
  std::string text = value_text(finding, mismatch.expected);
  if (mismatch.expected_high.value_or(mismatch.expected) != mismatch.expected) {
    text = fmt::format("between {} and {}", text, value_text(finding, *mismatch.expected_high));
  }
  return mismatch.nan_is_right ? text + ", or NaN" : text;
}

std::string wrong_line_text(const Finding& finding) {
  const std::uint32_t line = finding.outcome.mismatch->line;
  const std::vector<std::string_view> lines = split(finding.repro.source, '\n');
  if (line == 0 || line > lines.size()) return "";
  return fmt::format("/* line {} */ {}", line, trim(lines[line - 1]));
}

std::string right_result_text(const Finding& finding) {
  const Mismatch& mismatch = *finding.outcome.mismatch;
  const std::string result =
      !is_wrong_output(mismatch)
          ? fmt::format("{} should be {}", wrong_place_text(finding), right_value_text(finding))
      : mismatch.expected_output.empty()
          ? "the kernel should print nothing"
          : "the kernel should print the text below, with its printf calls in any order";
  std::string text = fmt::format("{} {}.", grounds_text(finding), result);
  if (!mismatch.witnesses.empty()) {
    text += " The result is right " + join(mismatch.witnesses, "; ") + ".";
  }
  return printable_line(text);
}

std::string wrong_result_text(const Finding& finding) {
  const Mismatch& mismatch = *finding.outcome.mismatch;
  std::string text = fmt::format("The kernel '{}' runs with no error, ", mismatch.kernel);
  if (is_wrong_output(mismatch)) {
    text += mismatch.actual_output.empty() ? "but prints nothing." : "but its output is wrong.";
  } else {
    text += fmt::format("but {} is {}.", wrong_place_text(finding),
                        value_text(finding, mismatch.actual));
  }
  if (!mismatch.argument.empty()) {
    text += fmt::format(" The argument '{}' does not arrive as it was set.", mismatch.argument);
  }
  if (mismatch.is_inaccuracy) {
    text += " This is a matter of accuracy: the value is just outside the allowed error.";
  }
  return printable_line(text);
}

}  // namespace clstress
