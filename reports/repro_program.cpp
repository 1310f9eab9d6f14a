#include "core/installation.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "reports/commands.hpp"
#include "reports/escape.hpp"
#include "reports/formats.hpp"
#include "reports/privacy.hpp"
#include "reports/repro_launch.hpp"
#include "reports/scrub.hpp"
#include "reports/wording.hpp"

namespace clstress {
namespace {

// A C expression for the text, which expands its placeholders at run time.
std::string string_code(std::string_view text, Fields& fields) {
  const auto is_used = [&](const Placeholder& each) { return contains(text, each.name); };
  if (std::ranges::none_of(placeholders, is_used)) return c_string(text, "      ");
  fields.flags["expands"] = true;
  return "expand(" + c_string(text, "      ") + ")";
}

void add_environment(Fields& fields, const Target& target) {
  for (const auto& [name, value] : target.environment) {
    const bool is_withheld = value == withheld_value;
    fields.lists[is_withheld ? "withheld" : "environment"].push_back(
        {.texts = {{"name", c_string(name)}, {"value", string_code(value, fields)}}});
    if (name.starts_with("LD_") && !is_withheld) fields.flags["restarts"] = true;
  }
}

void add_command(Fields& fields, const Finding& finding) {
  std::vector<std::string> words;
  for (const std::string& word : compiler_words(finding, "repro-kernel.cl")) {
    words.push_back(string_code(word, fields));
  }
  fields.lists["words"] = item_list(words);
}

void add_prelude(Fields& fields, const std::vector<TestCase>& prelude) {
  fields.flags["warms_up"] = !prelude.empty();
  for (const TestCase& earlier : prelude) {
    Fields build{.texts = {{"source", c_string(earlier.source)},
                           {"bytes", std::to_string(earlier.source.size())},
                           {"options", string_code(earlier.options, fields)}}};
    fields.lists["prelude"].push_back(std::move(build));
  }
}

void add_host_program(Fields& fields, const Finding& finding) {
  const Target& target = finding.target;
  const Route route = finding.repro.route;
  fields.texts["platform"] = c_string(target.platform);
  fields.texts["device"] = c_string(target.device);
  fields.texts["options"] = string_code(finding.repro.options, fields);
  if (contains(target.library, "/")) {
    fields.texts["library"] = string_code(target.library, fields);
  }
  // A hang may also use much memory, but a cap on that would end it and hide the hang.
  if (finding.outcome.reason == Reason::memory) {
    fields.texts["memory_kib"] = std::to_string(finding.limits.memory >> 10);
    fields.texts["memory_text"] = size_text(finding.limits.memory);
  }
  const unsigned builders = finding.repro.launch.load.value_or(Load{}).builders;
  if (builders > 1) fields.texts["other_builders"] = std::to_string(builders - 1);
  fields.flags["threads"] = builders > 1 || finding.outcome.reason == Reason::memory;
  add_prelude(fields, finding.prelude);
  fields.flags[fmt::format("route_{}", name_of(route))] = true;
  fields.flags["asks_binary"] = finding.depth == Depth::binary;
  fields.flags["gets_binary"] = finding.depth == Depth::binary || route == Route::binary;
  if (finding.depth == Depth::launch) {
    fields.texts["launch"] = render_template("launch.c", launch_fields(finding));
  }
}

}  // namespace

std::string finding_c(const Finding& finding) {
  const bool offline = !finding.target.command.empty();
  std::vector<std::string> commands{"cc repro.c -o repro", "./repro"};
  if (!offline) commands = reproduction_commands(finding);
  for (std::string& command : commands) command = c_comment(command);

  Fields fields{
      .texts = {{"title", c_comment(printable_line(headline(finding)))},
                {"actual", c_comment(actual_text(finding))},
                {"expected", finding.outcome.mismatch ? c_comment(expected_text(finding)) : ""},
                {"version", c_comment(finding.target.version)},
                {"clstress", std::string(clstress_version())},
                {"source", c_string(finding.repro.source)}},
      .lists = {{"commands", item_list(commands)}}};
  add_environment(fields, finding.target);
  offline ? add_command(fields, finding) : add_host_program(fields, finding);
  fields.flags["offline"] = offline;
  return render_template("prologue.c", fields) +
         render_template(offline ? "offline.c" : "host.c", fields);
}

}  // namespace clstress
