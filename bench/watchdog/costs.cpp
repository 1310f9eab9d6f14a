// Prints one row of a table.
//   watchdog_costs hang NAME DRIVER FILE   how late a build that does not end is stopped
//   watchdog_costs coverage NAME DRIVER    what coverage and restarts cost
#include <unistd.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "watchdog/targets.hpp"
#include "watchdog/tracing/process_tree.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress {
namespace {

Job small_job(const Target& target, int number) {
  const KernelArgument data{
      .name = "data", .kind = ArgumentKind::global, .type = "int", .bytes = 4};
  const std::string source = fmt::format(
      "kernel void k(global int* data) {{\n"
      "  for (int i = 0; i < data[0]; ++i) data[get_global_id(0) + i] += i * {};\n"
      "}}\n",
      1001 + 2 * number);
  return {.test = {.source = source}, .depth = target.back_end_depth, .kernels = {{"k", {data}}}};
}

// Times one watchdog: its own thread and tracer, and every process under it.
class Meter {
 public:
  Meter(const Target& target, bool covered, Restarts restarts)
      : watchdog_(target, covered ? &coverage_ : nullptr, restarts) {}

  double milliseconds_a_job(int jobs, bool restarting) {
    const double before = measure_tree({getpid()}).cpu_seconds;
    for (int i = 0; i < jobs; ++i) {
      if (restarting) watchdog_.retire();
      const Outcome outcome = watchdog_.run(small_job(watchdog_.target(), jobs_++));
      if (outcome.verdict != Verdict::success) throw Error("a job failed: {}", outcome.message);
    }
    return (measure_tree({getpid()}).cpu_seconds - before) * 1000 / jobs;
  }
  std::size_t sites() const { return coverage_.size(); }

 private:
  Coverage coverage_;
  Watchdog watchdog_;
  int jobs_ = 0;
};

void print_coverage_costs(const std::string& name, const Target& target) {
  constexpr int rounds = 3;
  Meter plain(target, false, Restarts::fresh);
  Meter covered(target, true, Restarts::fresh);
  Meter copied(target, true, Restarts::forked);
  const double first = covered.milliseconds_a_job(1, false);
  const std::size_t sites = covered.sites();
  for (Meter* meter : {&plain, &covered, &copied}) meter->milliseconds_a_job(3, false);

  // They run in turn, so that changes in the machine's load affect all equally.
  std::array<double, 5> means{};
  for (int round = 0; round < rounds; ++round) {
    means[0] += plain.milliseconds_a_job(6, false) / rounds;
    means[1] += covered.milliseconds_a_job(6, false) / rounds;
    means[2] += plain.milliseconds_a_job(1, true) / rounds;
    means[3] += covered.milliseconds_a_job(1, true) / rounds;
    means[4] += copied.milliseconds_a_job(6, true) / rounds;
  }
  fmt::print("| {} | {:.0f} | {} |", name, first, sites);
  for (const double mean : means) fmt::print(" {:.0f} |", mean);
  fmt::print("\n");
}

void print_lateness(const std::string& name, const Target& target, const fs::path& file) {
  Watchdog watchdog(target);
  watchdog.run(small_job(target, 0));
  const Job job{
      .test = {.source = read_file(file)}, .depth = Depth::build, .limits = {.timeout = 2}};
  const Stopwatch clock;
  const Outcome outcome = watchdog.run(job);
  const double late = clock.seconds() - job.limits.timeout;
  if (outcome.verdict != Verdict::hang) throw Error("{} did not hang", file.string());
  fmt::print("| {} | {} | {:.2f} | {:.2f} |\n", name, name_of(outcome.reason), late,
             std::max(0.0, outcome.cpu_seconds - job.limits.timeout));
}

}  // namespace
}  // namespace clstress

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const clstress::Target target = clstress::select_targets({.names = {words.at(2)}}).front();
  if (words[0] == "hang") {
    clstress::print_lateness(words[1], target, words.at(3));
  } else {
    clstress::print_coverage_costs(words[1], target);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
