#include "cli/debugger.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include "core/files.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "reports/commands.hpp"
#include "reports/reports.hpp"

namespace clstress::cli {
namespace {

std::vector<std::string> built_program(Finding finding, const fs::path& folder) {
  // This program is never shared, so it gets all of a captured launch's data.
  finding.original.captured = finding.repro.captured = false;
  write_file(folder / "repro.c", finding_program(finding), Durability::cached);
  const Completion built = run_process(
      {.words = {"cc", "-g", folder / "repro.c", "-o", folder / "repro", "-lOpenCL"}}, 120);
  if (built.exit_code != 0) {
    throw Error("--under needs cc and the OpenCL headers, to build repro.c: {}",
                built.output.substr(0, built.output.find('\n')));
  }
  return {folder / "repro"};
}

}  // namespace

bool run_under(const std::vector<std::string>& words, const Finding& finding) {
  const ScratchFolder scratch;
  write_file(scratch.path() / "repro.cl", finding.repro.source, Durability::cached);
  const std::vector<std::string> subject =
      finding.target.command.empty() ? built_program(finding, scratch.path())
                                     : compiler_words(finding, scratch.path() / "repro.cl");
  // Only our own process group may read the terminal.
  Invocation invocation{.words = words,
                        .descriptors = {{0, 0}, {1, 1}, {2, 2}},
                        .before_exec = [group = getpgrp()] { setpgid(0, group); }};
  invocation.words.insert(invocation.words.end(), subject.begin(), subject.end());
  for (const auto& [name, value] : finding.target.environment) invocation.environment[name] = value;
  if (!finding.target.library.empty()) {
    invocation.environment["OCL_ICD_VENDORS"] = finding.target.library;
    invocation.environment["OCL_ICD_FILENAMES"] = finding.target.library;
  }
  const pid_t debugger = Process(invocation).release();
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(debugger, &status, 0));
  return status == 0;
}

}  // namespace clstress::cli
