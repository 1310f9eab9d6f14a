#include "reports/repro_launch.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <optional>

#include "core/launch_plan.hpp"
#include "core/text.hpp"
#include "reports/c_code.hpp"
#include "reports/escape.hpp"
#include "reports/privacy.hpp"
#include "reports/repro_build.hpp"
#include "reports/template.hpp"
#include "reports/wrong_result.hpp"

namespace clstress {
namespace {

constexpr ScalarField raw_byte{.bytes = 1, .kind = ScalarKind::unsigned_integer};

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

// Nothing for a half, an infinity or a NaN, which have no literal in C.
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

std::string host_type(const ScalarField& scalar) {
  if (scalar.kind == ScalarKind::floating) return scalar.bytes == 4 ? "cl_float" : "cl_double";
  constexpr std::array names{"char", "short", "int", "long"};
  return fmt::format("cl_{}{}", scalar.kind == ScalarKind::unsigned_integer ? "u" : "",
                     names.at(std::countr_zero(scalar.bytes)));
}

std::optional<std::string> values_of(std::string_view pattern, const ScalarField& scalar) {
  if (!std::has_single_bit(scalar.bytes) || scalar.bytes > 8 ||
      pattern.size() % scalar.bytes != 0) {
    return std::nullopt;
  }
  std::string call = "VALUES(" + host_type(scalar);
  for (std::size_t i = 0; i < pattern.size() / scalar.bytes; ++i) {
    const auto literal =
        scalar_literal(pattern.substr(i * scalar.bytes, scalar.bytes), scalar.kind);
    if (!literal) return std::nullopt;
    call += ", " + *literal;
  }
  return call + ")";
}

// A pointer and a size. The data is written as numbers if it is short and its scalars have one
// type. Long data becomes a string, which C compilers read far faster than a list.
std::string pattern_code(const ArgumentPlan& plan) {
  constexpr std::size_t longest_list = 16 << 10;
  if (plan.pattern.empty()) return "NULL, 0";
  if (plan.pattern.size() > longest_list) {
    return fmt::format("{}, {}", c_string(plan.pattern, "      "), plan.pattern.size());
  }
  const std::vector<ScalarField>& fields = plan.argument.fields;
  const bool uniform =
      !fields.empty() && std::ranges::all_of(fields, [&](const ScalarField& field) {
        return field.kind == fields[0].kind && field.bytes == fields[0].bytes;
      });
  const auto numbers = uniform ? values_of(plan.pattern, fields[0]) : std::nullopt;
  return numbers ? *numbers : *values_of(plan.pattern, raw_byte);
}

std::string image_code(const KernelArgument& image) {
  const bool array = contains(image.type, "_array");
  const bool buffer = contains(image.type, "_buffer");
  const bool depth = contains(image.type, "_depth");
  const int dimensions = contains(image.type, "1d") ? 1 : contains(image.type, "3d") ? 3 : 2;
  const char* channel = depth || image.channel == ScalarKind::floating ? "CL_FLOAT"
                        : image.channel == ScalarKind::signed_integer  ? "CL_SIGNED_INT32"
                                                                       : "CL_UNSIGNED_INT32";
  std::string shape =
      fmt::format(".image_type = CL_MEM_OBJECT_IMAGE{}D{}, .image_width = {}", dimensions,
                  array    ? "_ARRAY"
                  : buffer ? "_BUFFER"
                           : "",
                  image_side);
  if (dimensions > 1) shape += fmt::format(", .image_height = {}", image_side);
  if (dimensions > 2) shape += fmt::format(", .image_depth = {}", image_layers);
  if (array) shape += fmt::format(", .image_array_size = {}", image_layers);
  return fmt::format("CL_MEM_{}, (cl_image_format){{{}, {}}}, (cl_image_desc){{{}}}",
                     image.access == "write_only"   ? "WRITE_ONLY"
                     : image.access == "read_write" ? "READ_WRITE"
                                                    : "READ_ONLY",
                     depth ? "CL_DEPTH" : "CL_RGBA", channel, shape);
}

// The helper of templates/launch_helpers.c that sets this argument, and what it takes after the
// index.
std::pair<std::string, std::string> argument_call(const ArgumentPlan& plan) {
  switch (plan.argument.kind) {
    case ArgumentKind::value: return {"set_argument", ", " + pattern_code(plan)};
    case ArgumentKind::local: return {"set_argument", fmt::format(", NULL, {}", plan.bytes)};
    case ArgumentKind::global:
    case ArgumentKind::constant:
      return {"set_buffer", fmt::format(", {}, {}", plan.bytes, pattern_code(plan))};
    case ArgumentKind::image:
      return {"set_image",
              fmt::format(", {}, {}", image_code(plan.argument),
                          pattern_code({.argument = {.fields = {{0, 4, plan.argument.channel}}},
                                        .pattern = plan.pattern}))};
    case ArgumentKind::sampler:
      return {"set_sampler", plan.sampler.addressing == Addressing::clamp
                                 ? ", CL_ADDRESS_CLAMP"
                                 : ", CL_ADDRESS_CLAMP_TO_EDGE"};
    case ArgumentKind::pipe:
      return {"set_pipe", fmt::format(", {}, {}", plan.argument.bytes, pipe_packets)};
    case ArgumentKind::queue: break;
  }
  return {"set_argument", ", &device_queue, sizeof device_queue"};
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

std::string most_texels() { return fmt::format("{0} * {0} * {1}", image_side, image_layers); }

std::string join_sizes(const std::vector<std::uint64_t>& sizes) {
  std::vector<std::string> numbers;
  for (const std::uint64_t size : sizes) numbers.push_back(std::to_string(size));
  return join(numbers, ", ");
}

// The first scalars of an argument, such as " = {3, 1, 4, ...}, 64 bytes".
std::string contents_text(const ArgumentPlan& plan) {
  constexpr std::size_t most_shown = 16;
  const KernelArgument& argument = plan.argument;
  const bool is_image = argument.kind == ArgumentKind::image;
  const std::vector<ScalarField> fields =
      is_image ? std::vector{ScalarField{0, 4, argument.channel}} : argument.fields;
  const std::size_t stride = is_image ? 4 : argument.bytes;
  std::string size = fmt::format(", {} bytes", plan.bytes);
  if (argument.kind == ArgumentKind::local) return size;
  if (fields.empty() || (!is_buffer_or_image(argument) && argument.kind != ArgumentKind::value)) {
    return "";
  }
  std::vector<std::string> numbers;
  for (std::size_t i = 0;; ++i) {
    const ScalarField& field = fields[i % fields.size()];
    const std::size_t offset = i / fields.size() * stride + field.offset;
    if (offset + field.bytes > plan.pattern.size()) break;
    if (i == most_shown) {
      numbers.emplace_back("...");
      break;
    }
    const std::string_view bytes = std::string_view(plan.pattern).substr(offset, field.bytes);
    numbers.push_back(
        scalar_literal(bytes, field.kind).value_or(fmt::format("bits {:#x}", bits_of(bytes))));
  }
  const std::string list = numbers.empty() ? "0" : join(numbers, ", ");
  if (argument.kind == ArgumentKind::value) return " = " + list;
  const bool repeats = is_image || plan.pattern.size() < plan.bytes;
  return fmt::format(" = {{{}}}{}{}", list, repeats ? " repeated" : "", is_image ? "" : size);
}

// The whole image, as clEnqueueReadImage takes it.
std::vector<std::uint64_t> image_region(const KernelArgument& image) {
  const bool has_layers = contains(image.type, "_array") || contains(image.type, "3d");
  const std::uint64_t layers = has_layers ? image_layers : 1;
  if (contains(image.type, "1d")) return {image_side, layers, 1};
  return {image_side, image_side, layers};
}

std::string value_check_code(const Finding& finding, const KernelArgument& argument) {
  const Mismatch& mismatch = *finding.outcome.mismatch;
  const auto bits = [](std::uint64_t value) { return fmt::format("{:#x}ull", value); };
  const std::uint64_t sign = 1ULL << (8 * std::clamp(mismatch.bytes, 1U, 8U) - 1);
  const bool only_nan = mismatch.nan_is_right && is_nan(mismatch.expected, mismatch.bytes);
  const bool is_image = argument.kind == ArgumentKind::image;
  return render_template(
      "check_value.c",
      {.texts = {{"offset", std::to_string(mismatch.offset)},
                 {"bytes", std::to_string(mismatch.bytes)},
                 {"region", is_image ? "{" + join_sizes(image_region(argument)) + "}" : ""},
                 {"most_texels", most_texels()},
                 {"sign", bits(sign)},
                 {"infinity", mismatch.nan_is_right ? bits(infinity_bits(mismatch.bytes)) : ""},
                 {"low", bits(mismatch.expected)},
                 {"high", bits(mismatch.expected_high.value_or(0))},
                 {"complaint", c_string(wrong_place_text(finding) + ", which should be " +
                                            right_value_text(finding),
                                        "       ")}},
       .flags = {{"ordered", !only_nan && mismatch.expected_high},
                 {"exact", !only_nan && !mismatch.expected_high}}});
}

// One line can come from several calls, whose order is open too. So lines are compared only where
// counting characters would not show this wrong output.
std::string output_check_code(const Mismatch& mismatch) {
  std::array texts{mismatch.expected_output, mismatch.actual_output};
  for (std::string& text : texts) std::ranges::sort(text);
  const bool by_lines = texts[0] == texts[1];
  return render_template("check_output.c",
                         {.texts = {{"expected", c_string(mismatch.expected_output, "      ")},
                                    {"piece", by_lines ? "line" : "character"}},
                          .flags = {{"by_lines", by_lines}}});
}

// Notes in `uses` which helpers it calls.
std::string argument_code(const ArgumentPlan& plan, std::size_t index, bool is_checked,
                          Fields& uses) {
  const auto [helper, rest] = argument_call(plan);
  uses.flags[helper] = true;
  uses.flags["values"] |= contains(rest, "VALUES(");
  uses.flags["image_buffer"] |= contains(rest, "IMAGE1D_BUFFER");
  uses.flags["device_queue"] |= plan.argument.kind == ArgumentKind::queue;
  const std::string code =
      fmt::format("  {}{}({}{}); /* {} */", is_checked ? "cl_mem result = " : "", helper, index,
                  rest, c_comment(declaration_of(plan.argument)));
  return contains(rest, "\"") ? code : wrapped(code, "      ");
}

std::string kernel_launch_code(const Finding& finding, const LaunchPlan& plan, bool is_last,
                               Fields& shared) {
  const std::optional<Mismatch>& mismatch = finding.outcome.mismatch;
  const bool is_wrong = mismatch && mismatch->kernel == plan.kernel && !plan.load;
  Fields fields = shared;
  std::vector<std::string> sizes;
  std::string range = std::to_string(plan.global.size());
  for (const auto& [name, values] :
       {std::pair("offset", plan.offset), {"global", plan.global}, {"local", plan.local}}) {
    if (!values.empty()) sizes.push_back(fmt::format("{}[] = {{{}}}", name, join_sizes(values)));
    range += fmt::format(", {}", values.empty() ? "NULL" : name);
  }
  fields.texts.insert(
      {{"name", c_string(plan.kernel)}, {"sizes", join(sizes, ", ")}, {"range", range}});
  if (is_wrong && is_wrong_output(*mismatch)) {
    fields.flags["checks_output"] = true;
    fields.texts["check"] = output_check_code(*mismatch);
  }
  std::vector<std::string> arguments;
  for (const ArgumentPlan& planned : plan.arguments) {
    const KernelArgument& argument = planned.argument;
    const bool is_checked = is_wrong && is_buffer_or_image(argument) &&
                            !is_wrong_output(*mismatch) && mismatch->buffer == argument.name;
    if (is_checked) fields.texts["check"] = value_check_code(finding, argument);
    arguments.push_back(argument_code(planned, arguments.size(), is_checked, shared));
  }
  if (std::string& check = fields.texts["check"]; !check.empty()) check.pop_back();
  fields.lists["arguments"] = item_list(arguments);
  fields.flags["releases_in_flight"] = is_last && plan.load && plan.load->release_early;
  std::string code = render_template("launch.c", fields);
  code.pop_back();
  return code;
}

}  // namespace

std::string launch_text(const Finding& finding) {
  if (finding.depth != Depth::launch || finding.outcome.stage < Stage::args) return "";
  std::string text;
  for (const KernelSignature& kernel : finding.kernels) {
    const LaunchPlan plan = plan_launch(kernel, finding.repro.launch);
    text += fmt::format("{}: global size {}", plan.kernel, join_sizes(plan.global));
    if (!plan.local.empty()) text += "; local size " + join_sizes(plan.local);
    if (!plan.offset.empty()) text += "; global offset " + join_sizes(plan.offset);
    for (const ArgumentPlan& argument : plan.arguments) {
      const bool is_buffer = argument.argument.kind == ArgumentKind::global ||
                             argument.argument.kind == ArgumentKind::constant;
      text += "\n  " + declaration_of(argument.argument);
      text += !is_data_withheld(finding) ? contents_text(argument)
              : is_buffer                ? fmt::format(", {} bytes", argument.bytes)
                                         : "";
    }
    text += '\n';
  }
  return text;
}

LaunchCode launch_code(const Finding& finding) {
  const Load load = finding.repro.launch.load.value_or(Load{});
  std::size_t arguments = 0;
  bool has_memory = false;
  for (const KernelSignature& kernel : finding.kernels) {
    arguments += kernel.arguments.size();
    has_memory |= std::ranges::any_of(kernel.arguments, is_buffer_or_image);
  }
  const bool releases = load.release_early || needs_stage(finding, Stage::release);
  const bool asks_for_queue = contains(finding.repro.source, "get_default_queue");
  Fields shared{
      .texts = {{"queues", std::to_string(load.queues)},
                {"launch_count", std::to_string(load.launches())},
                {"order", load.out_of_order ? "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" : "0"},
                {"most_objects", std::to_string(arguments * load.launches())},
                {"most_texels", most_texels()}},
      .flags = {{"load", finding.repro.launch.load.has_value()},
                {"release_early", load.release_early},
                {"releases", releases},
                {"keeps_objects", releases && has_memory},
                {"device_queue", asks_for_queue},
                {"has_arguments", arguments > 0},
                {"helpers", arguments > 0 || asks_for_queue}}};

  std::vector<std::string> launches;
  for (const KernelSignature& kernel : finding.kernels) {
    const std::string code = kernel_launch_code(finding, plan_launch(kernel, finding.repro.launch),
                                                &kernel == &finding.kernels.back(), shared);
    launches.push_back(
        finding.kernels.size() == 1 ? code : "  {\n  " + replace_all(code, "\n", "\n  ") + "\n  }");
  }
  LaunchCode code{.helpers = render_template("launch_helpers.c", shared),
                  .statements = join(launches, "\n")};
  if (!code.helpers.empty()) code.helpers.pop_back();
  if (shared.flags["device_queue"]) code.statements.insert(0, template_text("device_queue.c"));
  return code;
}

}  // namespace clstress
