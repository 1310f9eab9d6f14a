#include "watchdog/spirv.hpp"

#include "core/json.hpp"
#include "core/scratch.hpp"
#include "core/spirv.hpp"
#include "core/spirv_route.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "watchdog/invocation.hpp"
#include "watchdog/supervision/include_folders.hpp"

namespace clstress {
namespace {

void require_spirv_route(const Target& target) {
  if (target.dialect.spirv_versions.empty()) {
    throw Error("{} does not take SPIR-V; choose another route or target", target.name);
  }
  if (installed_spirv_producers().empty()) {
    throw Error(
        "the route spirv needs clang-N and llvm-spirv-N of one version on PATH; install both, such "
        "as Debian's clang-15 and llvm-spirv-15");
  }
}

Translation produce(const std::string& producer, const Target& target, const Job& job) {
  if (std::ranges::count(installed_spirv_producers(), producer) == 0) {
    return {.message = fmt::format("the case's producer, {}, is not on PATH with its Clang",
                                   unoptimised_producer(producer))};
  }
  const ScratchFolder folder;
  write_file(folder.path() / "case.cl", job.test.source, Durability::cached);
  const std::string options =
      options_with_includes(job, [](const fs::path& included) { return option_line({included}); });
  std::string log;
  bool is_clang = true;
  for (std::vector<std::string>& command : producer_commands(producer, target.dialect, "case")) {
    const Target tool{.command = std::move(command)};
    const Completion run =
        run_process(offline_invocation(tool, folder.path(), "case.cl", is_clang ? options : ""),
                    job.limits.timeout);
    log += run.output;
    if (run.exit_code != 0) {
      const bool refused = is_clang && run.exit_code == 1 && !contains(log, "Stack dump:") &&
                           !contains(log, "error in backend");
      return {refused ? Translation::Status::refused : Translation::Status::failed, "", log,
              "the case could not be translated to SPIR-V by " + producer};
    }
    is_clang = false;
  }
  return {Translation::Status::translated, read_file(folder.path() / "case.spv"), log};
}

// `whose` names the module.
Translation apply(const std::vector<std::string>& task, const Translation& input,
                  const std::string& whose) {
  if (input.status != Translation::Status::translated) return input;
  SpirvAnswer answer = run_spirv_helper(task, input.spirv);
  return {answer.ok ? Translation::Status::translated : Translation::Status::failed,
          std::move(answer.output), input.log,
          answer.remark.empty() ? "" : whose + " " + answer.remark};
}

}  // namespace

Translation translate_to_spirv(const Target& target, const Job& job) {
  const TestCase& test = job.test;
  check_spirv_route(test);
  Translation made{Translation::Status::translated, test.source};
  std::string whose = "the module";
  if (!is_spirv(test.source)) {
    if (test.spirv_producer.empty()) require_spirv_route(target);
    const std::string producer = producer_of(test);
    made = produce(producer, target, job);
    whose += " from " + producer;
  }
  if (!test.spirv_passes.empty() && !is_spirv(test.source)) {
    std::vector<std::string> task = test.spirv_passes;
    task.insert(task.begin(), "optimise");
    made = apply(task, made, whose);
    whose = "the module from spirv-opt";
  }
  return apply({"for-device", json_text(target.dialect)}, made, whose);
}

}  // namespace clstress
