// Jobs and targets for the watchdog's tests.
#pragma once

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "tests/support/fake_icd.hpp"
#include "watchdog/tracing/process_tree.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress::testing {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// For a source whose kernel is `k(global int* out)`.
inline Job job_for(std::string source, Depth depth = Depth::binary) {
  const KernelArgument out{.name = "out", .kind = ArgumentKind::global, .type = "int", .bytes = 4};
  return {.test = {.source = std::move(source)}, .depth = depth, .kernels = {{"k", {out}}}};
}

inline Job kernel_job(const std::string& body, Depth depth = Depth::launch) {
  return job_for("kernel void k(global int* out) { " + body + " }\n", depth);
}

inline Job healthy_job(Depth depth = Depth::launch) {
  return kernel_job("out[get_global_id(0)] += 3;", depth);
}

inline Job fake_job(const std::string& rule, Limits limits = {}) {
  Job job = job_for(fake_kernel(rule), Depth::launch);
  job.limits = limits;
  return job;
}

inline Job case_job(const std::string& name, Depth depth) {
  return {.test = {.source = read_file(case_path(name))}, .depth = depth};
}

inline Target real_target(const std::string& driver) {
  return select_targets({.names = {driver_path(driver)}}).front();
}

// As in "crash signal build SIGSEGV".
inline std::string gist(const Outcome& outcome) {
  std::vector<std::string> words{std::string(name_of(outcome.verdict)),
                                 std::string(name_of(outcome.reason)),
                                 std::string(name_of(outcome.stage)), outcome.signal,
                                 outcome.exit_code ? std::to_string(*outcome.exit_code) : ""};
  std::erase(words, "");
  return join(words, " ");
}

inline std::string functions_in(const Stack& frames) {
  std::string names;
  for (const Frame& frame : frames) names += frame.function + "\n";
  return names;
}

// A process that has ended but has not been waited for does not count.
inline bool is_running(pid_t process) {
  try {
    return !contains(read_file(fmt::format("/proc/{}/stat", process)), ") Z ");
  } catch (const Error&) {
    return false;
  }
}

inline std::vector<pid_t> descendants_of(pid_t process) {
  std::vector<pid_t> tree = measure_tree({process}).processes;
  std::erase(tree, process);
  return tree;
}

template <class Condition>
bool comes_true(Condition condition) {
  for (const Stopwatch waited; waited.seconds() < 60; usleep(5000)) {
    if (condition()) return true;
  }
  return false;
}

inline const auto named_by_parameter = [](const auto& info) { return std::string(info.param); };

}  // namespace clstress::testing
