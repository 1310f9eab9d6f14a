#include "oracles/comparison.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>

#include "core/text.hpp"

namespace clstress::oracles {
namespace {

using reference::Scalar;
using reference::ScalarType;

const std::string* buffer_in(const Outcome& outcome, const LaunchPlan& plan, std::size_t argument) {
  const auto found =
      outcome.buffers.find(plan.kernel + "." + plan.arguments[argument].argument.name);
  return found == outcome.buffers.end() ? nullptr : &found->second;
}

std::uint64_t bits_at(const std::string& bytes, std::uint64_t offset, unsigned size) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &bytes[offset], size);
  return bits;
}

double float_value(std::uint64_t bits, unsigned bytes) {
  if (bytes == 8) return std::bit_cast<double>(bits);
  if (bytes == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  return static_cast<double>(std::bit_cast<_Float16>(static_cast<std::uint16_t>(bits)));
}

// Floats in the order of their values, so that neighbours differ by one.
std::int64_t ordinal_of(std::uint64_t bits, unsigned bytes) {
  const std::uint64_t sign = 1ULL << (8 * bytes - 1);
  const auto magnitude = static_cast<std::int64_t>(bits & (sign - 1));
  return (bits & sign) != 0 ? -magnitude - 1 : magnitude;
}

std::uint64_t bits_of_ordinal(std::int64_t ordinal, unsigned bytes) {
  if (ordinal >= 0) return static_cast<std::uint64_t>(ordinal);
  return (1ULL << (8 * bytes - 1)) | static_cast<std::uint64_t>(-(ordinal + 1));
}

// At most about twice the permitted error. A wrong sign of zero or infinity is not a narrow miss.
bool misses_narrowly(const ExpectedValue& expected, std::uint64_t actual) {
  constexpr std::uint64_t least_margin = 2;
  const Scalar& value = expected.value;
  const unsigned bytes = expected.type.bytes;
  if (expected.type.kind != ScalarKind::floating || value.precision == Scalar::Precision::nan) {
    return false;
  }
  const double got = float_value(actual, bytes);
  if (!std::isfinite(got) || (got == 0 && float_value(value.bits, bytes) == 0)) return false;
  const std::uint64_t width = value.is_exact()
                                  ? 0
                                  : static_cast<std::uint64_t>(ordinal_of(value.high, bytes)) -
                                        static_cast<std::uint64_t>(ordinal_of(value.bits, bytes));
  constexpr std::uint64_t most_margin = 64;
  return reference::ulps_outside(value, expected.type, actual) <=
         1 + std::clamp(width / 2, least_margin, most_margin);
}

Mismatch mismatch_of(const LaunchPlan& plan, const ExpectedValue& expected, std::uint64_t actual) {
  const Scalar& value = expected.value;
  const bool is_nan = value.precision == Scalar::Precision::nan;
  const std::uint64_t a_nan = ~0ULL >> (65 - 8 * expected.type.bytes);
  Mismatch mismatch{.kernel = plan.kernel,
                    .buffer = plan.arguments[expected.argument].argument.name,
                    .offset = expected.offset,
                    .bytes = expected.type.bytes,
                    .expected = is_nan ? a_nan : value.bits,
                    .actual = actual,
                    .is_float = expected.type.kind == ScalarKind::floating,
                    .nan_is_right = is_nan || value.may_be_nan,
                    .is_inaccuracy = misses_narrowly(expected, actual),
                    .line = expected.line};
  if (value.precision == Scalar::Precision::range) mismatch.expected_high = value.high;
  return mismatch;
}

// The output of different work-items may be interleaved in any way, so only the characters count.
std::optional<Mismatch> wrong_output(const Execution& expected, const Outcome& outcome) {
  const auto& texts = expected.printed ? expected.printed : expected.printed_rounded;
  if (!texts) return std::nullopt;
  const auto printed = outcome.printed.find(expected.plan.kernel);
  const Mismatch mismatch{.kernel = expected.plan.kernel,
                          .expected_output = join(*texts, ""),
                          .actual_output = printed == outcome.printed.end() ? "" : printed->second};
  std::string right = mismatch.expected_output;
  std::string actual = mismatch.actual_output;
  if (!expected.printed && std::ranges::count(right, '\n') == std::ranges::count(actual, '\n')) {
    return std::nullopt;
  }
  std::ranges::sort(right);
  std::ranges::sort(actual);
  return right == actual ? std::nullopt : std::optional(mismatch);
}

// Calls visit(offset, type) for each scalar in the first `size` bytes of a buffer or image.
template <class Visit>
void for_each_scalar(const ArgumentPlan& plan, std::uint64_t size, Visit visit) {
  const KernelArgument element = plan.element();
  for (std::uint64_t at = 0; element.bytes != 0 && at < size; at += element.bytes) {
    for (const ScalarField& field : element.fields) {
      if (field.bytes > 8 || at + field.offset + field.bytes > size) continue;
      visit(at + field.offset, ScalarType{field.kind, static_cast<std::uint8_t>(field.bytes)});
    }
  }
}

Scalar within_ulps(std::uint64_t bits, unsigned bytes, double ulps) {
  const double value = float_value(bits, bytes);
  if (std::isnan(value)) return {.precision = Scalar::Precision::nan};
  if (std::isinf(value)) return {.bits = bits};
  const auto step = [&](std::int64_t direction) {
    // A user who expects 0 takes either zero.
    std::int64_t ordinal =
        value == 0 ? std::min<std::int64_t>(direction, 0) : ordinal_of(bits, bytes);
    const std::uint64_t infinity = bytes == 8   ? 0x7ffULL << 52
                                   : bytes == 4 ? 0xffULL << 23
                                                : 0x7c00;
    const std::int64_t limit = ordinal_of(infinity, bytes) - 1;
    ordinal += direction * static_cast<std::int64_t>(std::min(ulps, 1e15));
    return bits_of_ordinal(std::clamp(ordinal, -limit - 1, limit), bytes);
  };
  if (step(-1) == step(1)) return {.bits = bits};
  return {.bits = step(-1), .high = step(1), .precision = Scalar::Precision::range};
}

std::string scalar_text(const Mismatch& mismatch, std::uint64_t bits) {
  if (!mismatch.is_float) return fmt::format("{:#x}", bits);
  const double value = float_value(bits, mismatch.bytes);
  return mismatch.bytes == 8 ? fmt::format("{}", value)
                             : fmt::format("{}", static_cast<float>(value));
}

std::string excerpt_of(const std::string& printed) {
  constexpr std::size_t most = 60;
  const auto lines = std::ranges::count(printed, '\n');
  const std::string start = replace_all(printed.substr(0, most), "\n", "\\n");
  return fmt::format("\"{}{}\" ({} line{})", start, printed.size() > most ? "..." : "", lines,
                     lines == 1 ? "" : "s");
}

}  // namespace

bool is_comparable(const Execution& expected) {
  return expected.status == Execution::Status::defined && expected.obstacle.empty();
}

bool is_proved(const Execution& expected) {
  return expected.status == Execution::Status::defined && !expected.sampled;
}

bool has_results(const Execution& expected, const Outcome& outcome) {
  if (outcome.verdict != Verdict::success || outcome.blame) return false;
  if (expected.values.empty())
    return !contains(outcome.hint, expected.plan.kernel + " was not run");
  return buffer_in(outcome, expected.plan, expected.values.front().argument) != nullptr;
}

std::vector<Difference> differences(const Execution& expected, const Outcome& outcome) {
  if (!has_results(expected, outcome)) return {};
  std::vector<const std::string*> buffers;
  for (std::size_t i = 0; i < expected.plan.arguments.size(); ++i) {
    buffers.push_back(buffer_in(outcome, expected.plan, i));
  }
  std::vector<Difference> found;
  std::map<std::uint32_t, std::size_t> by_line;
  for (const ExpectedValue& value : expected.values) {
    const std::string* buffer = buffers[value.argument];
    if (buffer == nullptr || value.offset + value.type.bytes > buffer->size()) continue;
    const std::uint64_t actual = bits_at(*buffer, value.offset, value.type.bytes);
    if (reference::allows(value.value, value.type, actual)) continue;
    const auto [entry, is_new] = by_line.try_emplace(value.line, found.size());
    if (is_new) found.emplace_back();
    Difference& difference = found[entry->second];
    if (is_new || (difference.mismatch.is_inaccuracy && !misses_narrowly(value, actual))) {
      difference = {&value, mismatch_of(expected.plan, value, actual)};
    }
  }
  if (auto output = wrong_output(expected, outcome)) found.push_back({nullptr, std::move(*output)});
  std::ranges::stable_partition(
      found, [](const Difference& difference) { return !difference.mismatch.is_inaccuracy; });
  return found;
}

bool is_right(const Execution& expected, const Outcome& outcome) {
  return has_results(expected, outcome) && differences(expected, outcome).empty();
}

Execution expected_by_user(const LaunchPlan& plan) {
  Execution expected{.plan = plan};
  for (std::uint32_t i = 0; i < plan.arguments.size(); ++i) {
    const ArgumentPlan& planned = plan.arguments[i];
    for_each_scalar(planned, planned.expected.size(), [&](std::uint64_t offset, ScalarType type) {
      const std::uint64_t bits = bits_at(planned.expected, offset, type.bytes);
      expected.values.push_back({i, offset, type,
                                 type.kind == ScalarKind::floating
                                     ? within_ulps(bits, type.bytes, planned.tolerance)
                                     : Scalar{.bits = bits}});
    });
  }
  return expected;
}

Execution results_of(const LaunchPlan& plan, const Outcome& outcome) {
  Execution results{.plan = plan};
  for (std::uint32_t i = 0; i < plan.arguments.size(); ++i) {
    const std::string* buffer = buffer_in(outcome, plan, i);
    if (buffer == nullptr) continue;
    for_each_scalar(plan.arguments[i], buffer->size(), [&](std::uint64_t offset, ScalarType type) {
      results.values.push_back({i, offset, type, {.bits = bits_at(*buffer, offset, type.bytes)}});
    });
  }
  return results;
}

std::string mismatch_text(const Mismatch& mismatch) {
  if (mismatch.buffer.empty()) {
    return fmt::format("kernel '{}' prints {}, where {} is right", mismatch.kernel,
                       excerpt_of(mismatch.actual_output), excerpt_of(mismatch.expected_output));
  }
  std::string right = scalar_text(mismatch, mismatch.expected);
  if (mismatch.expected_high) right += " to " + scalar_text(mismatch, *mismatch.expected_high);
  return fmt::format("kernel '{}' leaves {} at byte {} of '{}', where {} is right", mismatch.kernel,
                     scalar_text(mismatch, mismatch.actual), mismatch.offset, mismatch.buffer,
                     right);
}

}  // namespace clstress::oracles
