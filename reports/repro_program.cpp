// repro.c. It holds only what its finding needs, so that a maintainer can read all of it.
#include <pwd.h>
#include <unistd.h>

#include <filesystem>
#include <set>

#include "core/installation.hpp"
#include "core/release.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "reports/c_code.hpp"
#include "reports/commands.hpp"
#include "reports/escape.hpp"
#include "reports/formats.hpp"
#include "reports/privacy.hpp"
#include "reports/repro_build.hpp"
#include "reports/repro_launch.hpp"
#include "reports/scrub.hpp"
#include "reports/template.hpp"
#include "reports/wording.hpp"

namespace clstress {
namespace {

using Headers = std::set<std::string>;

// A cached program would skip the compiler.
std::map<std::string, std::string> cache_switches(const Target& target) {
  const std::string product = release_of(target).product;
  if (product == "PoCL") return {{"POCL_KERNEL_CACHE", "0"}};
  if (product == "Mesa") return {{"MESA_SHADER_CACHE_DISABLE", "true"}};
  if (product == "NVIDIA") return {{"CUDA_CACHE_DISABLE", "1"}};
  if (product == "Intel compute runtime") return {{"NEO_CACHE_PERSISTENT", "0"}};
  if (product.starts_with("AMD")) return {{"AMD_COMGR_CACHE", "0"}};
  return {};
}

// Distributions register the drivers in their library folders with the loader, except Oclgrind.
bool is_found_by_loader(const Target& target) {
  std::filesystem::path folder = std::filesystem::path(target.library).parent_path();
  if (contains(folder.filename().string(), "-linux-")) folder = folder.parent_path();
  const std::set<std::string> system{"/lib", "/lib64", "/usr/lib", "/usr/lib64"};
  return folder.empty() || (system.contains(folder) && !contains(target.library, "oclgrind"));
}

// Whether the library is in the account's home folder, while HOME names another.
bool is_in_account_home(const std::string& library) {
  const passwd* account = getpwuid(getuid());
  const auto is_in = [&](const char* home) {
    std::error_code unreadable;
    return home != nullptr &&
           std::filesystem::exists(replace_all(library, "$HOME", home), unreadable);
  };
  return account != nullptr && is_in(account->pw_dir) && !is_in(std::getenv("HOME"));
}

std::string glob_code(std::string path) {
  for (const std::string special : {"\\", "*", "?", "["}) {
    path = replace_all(path, special, "\\" + special);
  }
  return string_code(path.starts_with("$HOME/") ? path.replace(0, 5, "~") : path);
}

std::string environment_code(const Target& target, Headers& headers) {
  Fields fields;
  std::map<std::string, std::string> variables = target.environment;
  variables.merge(cache_switches(target));
  const bool is_device = target.command.empty();
  for (const auto& [name, value] : variables) {
    const bool is_withheld = value == withheld_value;
    fields.lists[is_withheld ? "withheld" : "environment"].push_back(
        {.texts = {{"name", c_string(name)}, {"value", string_code(value)}}});
    fields.flags["restarts"] |= is_device && name.starts_with("LD_") && !is_withheld;
  }
  if (fields.flags["restarts"]) headers.insert("unistd.h");
  if (is_device && !is_found_by_loader(target)) {
    fields.texts["library"] = glob_code(target.library);
    headers.insert("glob.h");
    fields.flags["account_home"] = is_in_account_home(target.library);
    if (fields.flags["account_home"]) headers.insert({"pwd.h", "unistd.h"});
  }
  return render_template("environment.c", fields);
}

std::string offline_program(const Finding& finding, Headers& headers) {
  headers.insert({"stdio.h", "unistd.h"});
  std::string words;
  std::size_t line_start = 0;
  for (const std::string& word : compiler_words(finding, "repro-kernel.cl")) {
    const std::string code = string_code(word) + ",";
    const bool fits = words.size() - line_start + code.size() < c_line_width - 14;
    if (!words.empty()) words += fits ? " " : "\n      ";
    if (!fits) line_start = words.size();
    words += code;
  }
  return render_template("offline.c",
                         {.texts = {{"settings", environment_code(finding.target, headers)},
                                    {"length", std::to_string(finding.repro.source.size())},
                                    {"words", words + " NULL"}}});
}

void add_limits(Fields& fields, const Finding& finding, Headers& headers) {
  // A hang may also use much memory, but a cap on that would end it and hide the hang.
  if (finding.outcome.reason == Reason::memory) {
    fields.texts["memory_kib"] = std::to_string(finding.limits.memory >> 10);
    fields.texts["memory_text"] = size_text(finding.limits.memory);
    headers.insert({"pthread.h", "sys/resource.h", "unistd.h"});
  } else if (finding.kind == FindingKind::slow_compile) {
    fields.texts["most_seconds"] = fmt::format("{:.1f}", finding.outcome.cpu_seconds / 2);
    headers.insert("time.h");
  }
}

void add_kernels(Fields& fields, const Finding& finding) {
  if (finding.depth != Depth::launch || !needs_stage(finding, Stage::kernel)) return;
  // Some drivers fail only when all kernels are made at once, or when one of those is first used.
  const Stage stage = finding.outcome.mismatch ? Stage::launch : finding.outcome.stage;
  fields.flags["makes_kernels"] =
      stage == Stage::kernel || stage == Stage::args || finding.kernels.empty();
  fields.texts["most_kernels"] = std::to_string(finding.kernels.size() / 64 * 64 + 64);
  if (!needs_stage(finding, Stage::args) || finding.kernels.empty()) return;
  if (stage == Stage::args) fields.texts["named_kernels"] = std::to_string(finding.kernels.size());
  LaunchCode launch = launch_code(finding);
  fields.texts["helpers"] = std::move(launch.helpers);
  fields.texts["launches"] = std::move(launch.statements);
}

std::string host_program(const Finding& finding, Headers& headers) {
  const Target& target = finding.target;
  const Load load = finding.repro.launch.load.value_or(Load{});
  // Devices have other names on other machines, so the first of a platform is known by that.
  Fields fields{.texts = {{"settings", environment_code(target, headers)},
                          {"failed_device", target.device_index == 0
                                                ? "platform, " + c_string(target.platform)
                                                : "name, " + c_string(target.device)},
                          {"build", build_code(finding)}}};
  add_limits(fields, finding, headers);
  add_kernels(fields, finding);
  for (const TestCase& earlier : finding.prelude) {
    fields.lists["prelude"].push_back(
        {.texts = {{"text", c_string(earlier.source)},
                   {"size", std::to_string(earlier.source.size())},
                   {"options", string_code(build_options(target, earlier))}}});
  }
  fields.flags["warms_up"] = !finding.prelude.empty();
  fields.flags["earlier_binaries"] = finding.depth == Depth::binary;
  if (load.builders > 1) {
    fields.texts["other_builders"] = std::to_string(load.builders - 1);
    headers.insert("pthread.h");
  }
  fields.flags["shares"] =
      !fields.texts["helpers"].empty() || load.builders > 1 || !finding.prelude.empty();
  fields.flags["releases_program"] =
      !load.release_early && (needs_stage(finding, Stage::release) || load.builders > 1);
  fields.flags["must_refuse"] = finding.kind == FindingKind::accepts_invalid;
  headers.insert("string.h");
  const std::optional<Mismatch>& mismatch = finding.outcome.mismatch;
  if (mismatch && mismatch->buffer.empty()) headers.insert({"stdio.h", "unistd.h"});
  if (finding.repro.route == Route::spirv && !is_spirv(finding.repro.source))
    headers.insert("stdio.h");
  return render_template("host.c", fields);
}

std::string first_comment(const Finding& finding) {
  std::vector<std::string> lines;
  const auto add = [&](const std::string& text) {
    if (!text.empty()) lines.push_back(wrapped(c_comment(text), " * ", c_line_width - 3));
  };
  add(printable_line(headline(finding)));
  if (finding.outcome.mismatch) add(actual_text(finding) + " " + expected_text(finding));
  add(captured_data_text(finding));
  const std::string found = fmt::format("Found with clstress {}.", clstress_version());
  const std::vector<std::string> commands = reproduction_commands(finding);
  if (!finding.target.command.empty()) {
    add(found + " It runs the compiler on the kernel: cc repro.c -o repro && ./repro");
  } else if (commands.size() == 2 && finding.target.wrapper.empty()) {
    add(found + " Run: " + join(commands, " && ") + " [DEVICE]");
  } else {
    add(found + " The program's argument, if any, is a part of a device's name.");
    for (const std::string& command : commands) lines.push_back("  " + c_comment(command));
  }
  return join(lines, "\n * ");
}

}  // namespace

std::string finding_c(const Finding& finding) {
  const bool offline = !finding.target.command.empty();
  Headers headers{"err.h", "stdlib.h"};
  const std::string body =
      offline ? offline_program(finding, headers) : host_program(finding, headers);
  const bool expands = contains(body, "expand(\"");
  if (expands) headers.insert("wordexp.h");
  const bool is_modern = contains(body, "clCreateProgramWithIL(") ||
                         contains(body, "clCreatePipe(") || contains(body, "CL_QUEUE_ON_DEVICE") ||
                         contains(body, "CL_DEPTH") || contains(body, "CL_ABGR");
  const bool is_deprecated = is_modern && contains(body, "clCreateCommandQueue(");
  return render_template("prologue.c",
                         {.texts = {{"comment", first_comment(finding)},
                                    {"opencl", offline     ? ""
                                               : is_modern ? "210"
                                                           : "120"},
                                    {"source", source_code(finding.repro)}},
                          .flags = {{"expands", expands}, {"deprecated", is_deprecated}},
                          .lists = {{"headers", item_list({headers.begin(), headers.end()})}}}) +
         body;
}

}  // namespace clstress
