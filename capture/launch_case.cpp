#include "capture/launch_case.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/files.hpp"
#include "core/launch_plan.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"

namespace clstress::capture {
namespace {

constexpr std::uint64_t linear_filter = 0x1141;  // CL_FILTER_LINEAR

bool is_all_zero(std::string_view bytes) { return bytes.find_first_not_of('\0') == bytes.npos; }

long double scalar_in(std::string_view bytes, const ScalarField& field) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &bytes[field.offset], std::min<std::size_t>(field.bytes, sizeof bits));
  if (field.kind == ScalarKind::unsigned_integer) return bits;
  if (field.kind == ScalarKind::floating) {
    return field.bytes == 8 ? std::bit_cast<double>(bits)
                            : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }
  const unsigned unused = 64 - 8 * std::clamp(field.bytes, 1U, 8U);
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

// As numbers, which people can read and edit, if they give back the same bytes.
ArgumentValue plain_value(const std::string& bytes, const KernelArgument& argument) {
  ArgumentValue value;
  for (const ScalarField& field : argument.fields) value.values.push_back(scalar_in(bytes, field));
  const LaunchPlan plan =
      plan_launch({.arguments = {argument}}, {.arguments = {{argument.name, value}}});
  const bool has_nan =
      std::ranges::any_of(value.values, [](long double one) { return std::isnan(one); });
  return !has_nan && plan.arguments[0].pattern == bytes ? value : ArgumentValue{.data = bytes};
}

ArgumentValue memory_value(const RecordedArgument& recorded) {
  if (recorded.before.empty()) throw Error("the application ended before its data was read");
  const CapturedArgument& described = recorded.described;
  ArgumentValue value{.data = read_file(recorded.before)};
  if (is_all_zero(value.data)) value.data.clear();
  if (described.kind == captured_image) {
    value.image = {from_opencl_code<ChannelOrder>(described.channel_order).value_or(ChannelOrder{}),
                   from_opencl_code<ChannelType>(described.channel_type).value_or(ChannelType{}),
                   std::to_array(described.region)};
  } else if (value.data.empty()) {
    value.bytes = described.bytes;
  }
  return value;
}

ArgumentValue argument_value(const RecordedArgument& recorded, const KernelArgument& argument) {
  const CapturedArgument& described = recorded.described;
  const auto is = [&](CapturedKind given, ArgumentKind declared) {
    return described.kind == given && argument.kind == declared;
  };
  if (is(captured_value, ArgumentKind::value) && recorded.value.size() == argument.bytes) {
    return plain_value(recorded.value, argument);
  }
  if (is(captured_null, ArgumentKind::local)) return {.bytes = described.bytes};
  if (is(captured_sampler, ArgumentKind::sampler)) {
    return {.sampler = Sampler{
                described.normalized != 0,
                from_opencl_code<Addressing>(described.addressing).value_or(Addressing::none),
                described.filter == linear_filter}};
  }
  if (is(captured_image, ArgumentKind::image) ||
      (is_buffer(argument) && described.kind == captured_buffer)) {
    return memory_value(recorded);
  }
  if (is_buffer(argument) && is_all_zero(recorded.value) && !recorded.is_memory()) {
    return {.is_null = true};
  }
  throw Error("the argument '{}' is a pipe, a queue, or an object that an extension made",
              argument.name);
}

bool is_same_buffer(const CapturedArgument& one, const CapturedArgument& other) {
  return one.kind == captured_buffer && other.kind == captured_buffer && one.handle == other.handle;
}

// The case gives each a copy of its own, and so may rightly have other results.
bool has_overlapping_memory(const std::vector<RecordedArgument>& arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    for (std::size_t j = 0; j < i && arguments[i].is_memory(); ++j) {
      const CapturedArgument& one = arguments[i].described;
      const CapturedArgument& other = arguments[j].described;
      if (one.root == other.root && !is_same_buffer(one, other) &&
          one.origin < other.origin + other.bytes && other.origin < one.origin + one.bytes) {
        return true;
      }
    }
  }
  return false;
}

bool can_be_written(const KernelArgument& argument) {
  return argument.kind == ArgumentKind::global ||
         (argument.kind == ArgumentKind::image && argument.access != "read_only");
}

}  // namespace

bool has_specialization_constants(const TestCase& program) {
  return is_spirv(program.source) && contains(program.source, " SpecId ");
}

LaunchCase make_launch_case(const RecordedLaunch& launch, TestCase program,
                            const KernelSignature& kernel) {
  const std::vector<RecordedArgument>& arguments = launch.arguments;
  if (kernel.arguments.size() != arguments.size()) {
    throw Error("the driver counts {} arguments, and clstress {}", arguments.size(),
                kernel.arguments.size());
  }
  LaunchCase made{.test = std::move(program)};
  made.test.launch = launch.launch;
  made.test.depth = Depth::launch;
  made.test.captured = true;
  made.test.origin = "a launch captured from an application";
  const bool has_same_results = !launch.program.is_joined &&
                                !has_specialization_constants(made.test) &&
                                !has_overlapping_memory(arguments);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const KernelArgument& argument = kernel.arguments[i];
    ArgumentValue value = argument_value(arguments[i], argument);
    for (std::size_t j = 0; j < arguments.size() && value.shared == 0; ++j) {
      if (j != i && is_same_buffer(arguments[i].described, arguments[j].described)) {
        value.shared = static_cast<unsigned>(std::min(i, j) + 1);
      }
    }
    made.test.launch.arguments[argument.name] = std::move(value);
    if (has_same_results && can_be_written(argument) && !arguments[i].after.empty()) {
      made.results[argument.name] = read_file(arguments[i].after);
    }
  }
  return made;
}

}  // namespace clstress::capture
