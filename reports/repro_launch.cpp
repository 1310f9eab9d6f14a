#include "reports/repro_launch.hpp"

#include <bit>
#include <cctype>
#include <optional>
#include <set>

#include "core/launch_plan.hpp"
#include "core/text.hpp"
#include "reports/c_code.hpp"
#include "reports/escape.hpp"
#include "reports/launch_text.hpp"
#include "reports/repro_build.hpp"
#include "reports/template.hpp"
#include "reports/wrong_result.hpp"

namespace clstress {
namespace {

constexpr ScalarField raw_byte{.bytes = 1, .kind = ScalarKind::unsigned_integer};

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
  const std::vector<ScalarField> fields = plan.element().fields;
  const bool uniform =
      !fields.empty() && std::ranges::all_of(fields, [&](const ScalarField& field) {
        return field.kind == fields[0].kind && field.bytes == fields[0].bytes;
      });
  const auto numbers = uniform ? values_of(plan.pattern, fields[0]) : std::nullopt;
  return numbers ? *numbers : *values_of(plan.pattern, raw_byte);
}

std::string constant_name(std::string_view prefix, std::string_view name) {
  std::string text(prefix);
  for (const unsigned char c : name) text += static_cast<char>(std::toupper(c));
  return text;
}

std::string image_code(const ArgumentPlan& plan) {
  const KernelArgument& image = plan.argument;
  const std::array<std::uint64_t, 3>& size = plan.image.size;
  const bool array = contains(image.type, "_array");
  const bool buffer = contains(image.type, "_buffer");
  const int dimensions = contains(image.type, "1d") ? 1 : contains(image.type, "3d") ? 3 : 2;
  std::string shape =
      fmt::format(".image_type = CL_MEM_OBJECT_IMAGE{}D{}, .image_width = {}", dimensions,
                  array    ? "_ARRAY"
                  : buffer ? "_BUFFER"
                           : "",
                  size[0]);
  if (dimensions > 1) shape += fmt::format(", .image_height = {}", size[1]);
  if (dimensions > 2) shape += fmt::format(", .image_depth = {}", size[2]);
  if (array) shape += fmt::format(", .image_array_size = {}", size.at(dimensions == 1 ? 1 : 2));
  return fmt::format("{}, (cl_image_format){{{}, {}}}, (cl_image_desc){{{}}}",
                     constant_name("CL_MEM_", image.access.empty() ? "read_only" : image.access),
                     constant_name("CL_", name_of(plan.image.order)),
                     constant_name("CL_", name_of(plan.image.type)), shape);
}

// The helper of templates/launch_helpers.c that sets this argument, and what it takes after the
// index.
std::pair<std::string, std::string> argument_call(const ArgumentPlan& plan) {
  switch (plan.argument.kind) {
    case ArgumentKind::value: return {"set_argument", ", " + pattern_code(plan)};
    case ArgumentKind::local: return {"set_argument", fmt::format(", NULL, {}", plan.bytes)};
    case ArgumentKind::global:
    case ArgumentKind::constant:
      if (plan.is_null) return {"set_argument", ", NULL, sizeof(cl_mem)"};
      if (plan.same_as) {
        return {"set_argument", fmt::format(", &argument{}, sizeof(cl_mem)", *plan.same_as)};
      }
      return {"set_buffer", fmt::format(", {}, {}", plan.bytes, pattern_code(plan))};
    case ArgumentKind::image:
      return {"set_image",
              fmt::format(", {}, {}, {}", image_code(plan), plan.bytes, pattern_code(plan))};
    case ArgumentKind::sampler:
      return {"set_sampler",
              fmt::format(", CL_{}, {}, CL_FILTER_{}", plan.sampler.normalized ? "TRUE" : "FALSE",
                          constant_name("CL_ADDRESS_", name_of(plan.sampler.addressing)),
                          plan.sampler.linear ? "LINEAR" : "NEAREST")};
    case ArgumentKind::pipe:
      return {"set_pipe", fmt::format(", {}, {}", plan.argument.bytes, pipe_packets)};
    case ArgumentKind::queue: break;
  }
  return {"set_argument", ", &device_queue, sizeof device_queue"};
}

std::string value_check_code(const Finding& finding, const LaunchPlan& launch, std::size_t index) {
  const ArgumentPlan& plan = launch.arguments.at(index);
  const std::array<std::uint64_t, 3>& size = plan.image.size;
  const Mismatch& mismatch = *finding.outcome.mismatch;
  const auto bits = [](std::uint64_t value) { return fmt::format("{:#x}ull", value); };
  const std::string sign = fmt::format("(1ull << {})", 8 * std::clamp(mismatch.bytes, 1U, 8U) - 1);
  const bool only_nan = mismatch.nan_is_right && is_nan(mismatch.expected, mismatch.bytes);
  const bool is_image = plan.argument.kind == ArgumentKind::image;
  return render_template(
      "check_value.c",
      {.texts = {{"offset", std::to_string(mismatch.offset)},
                 {"bytes", std::to_string(mismatch.bytes)},
                 {"region", is_image ? "{" + join_sizes({size.begin(), size.end()}) + "}" : ""},
                 {"image_bytes", std::to_string(plan.bytes)},
                 {"result", fmt::format("argument{}", index)},
                 {"sign", sign},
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
std::string argument_code(const ArgumentPlan& plan, std::size_t index, bool is_kept, Fields& uses) {
  const auto [helper, rest] = argument_call(plan);
  uses.flags[helper] = true;
  uses.flags["values"] |= contains(rest, "VALUES(");
  uses.flags["image_buffer"] |= contains(rest, "IMAGE1D_BUFFER");
  uses.flags["device_queue"] |= plan.argument.kind == ArgumentKind::queue;
  std::string code =
      fmt::format("  {}{}({}{});", is_kept ? fmt::format("cl_mem argument{} = ", index) : "",
                  helper, index, rest);
  if (!contains(rest, "\"")) code = wrapped(code, "      ");
  const std::string comment = " /* " + c_comment(declaration_of(plan.argument)) + " */";
  const bool fits = code.size() - (code.rfind('\n') + 1) + comment.size() <= c_line_width;
  return fits ? code + comment : " " + comment + "\n" + code;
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
  std::set<std::size_t> kept;  // The arguments whose memory objects are used again.
  for (std::size_t index = 0; index < plan.arguments.size(); ++index) {
    const ArgumentPlan& planned = plan.arguments[index];
    if (planned.same_as) kept.insert(*planned.same_as);
    if (is_wrong && is_buffer_or_image(planned.argument) && !is_wrong_output(*mismatch) &&
        mismatch->buffer == planned.argument.name) {
      const std::size_t owner = planned.same_as ? *planned.same_as : index;
      kept.insert(owner);
      fields.texts["check"] = value_check_code(finding, plan, owner);
    }
  }
  std::vector<std::string> arguments;
  for (std::size_t index = 0; index < plan.arguments.size(); ++index) {
    arguments.push_back(argument_code(plan.arguments[index], index, kept.contains(index), shared));
  }
  if (std::string& check = fields.texts["check"]; !check.empty()) check.pop_back();
  fields.lists["arguments"] = item_list(arguments);
  fields.flags["releases_in_flight"] = is_last && plan.load && plan.load->release_early;
  std::string code = render_template("launch.c", fields);
  code.pop_back();
  return code;
}

}  // namespace

LaunchCode launch_code(const Finding& finding) {
  const Load load = finding.repro.launch.load.value_or(Load{});
  std::size_t arguments = 0;
  bool has_memory = false;
  for (const KernelSignature& kernel : finding.kernels) {
    arguments += kernel.arguments.size();
    has_memory |= std::ranges::any_of(kernel.arguments, is_buffer_or_image);
  }
  const bool releases = load.release_early || needs_stage(finding, Stage::release);
  const bool asks_for_queue = contains(finding.repro.source, "get_default_queue") ||
                              contains(finding.repro.source, "OpGetDefaultQueue");
  Fields shared{
      .texts = {{"queues", std::to_string(load.queues)},
                {"launch_count", std::to_string(load.launches())},
                {"order", load.out_of_order ? "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" : "0"},
                {"most_objects", std::to_string(arguments * load.launches())}},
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
