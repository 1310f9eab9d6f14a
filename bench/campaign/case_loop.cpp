// The baselines of bench/campaign: runs recorded cases one at a time, with no fuzzer around them.
//   case_loop warm TARGET COUNT FOLDER   prints the driver's CPU seconds for each case
//   case_loop fresh TARGET COUNT FOLDER  gives each a new process, and prints how many it ran
//   case_loop sites TARGET 0 FOLDER...   prints the sites reached after each folder
#include "core/case_file.hpp"
#include "language/guard.hpp"
#include "language/parser.hpp"
#include "watchdog/targets.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress {
namespace {

// Files are named by their content, so the first few are a fair sample.
std::vector<Job> jobs_in(const fs::path& folder, std::size_t most, const Target& target) {
  Parser parser(target.dialect);
  std::vector<Job> jobs;
  for (const fs::path& file : find_kernels({folder})) {
    if (most != 0 && jobs.size() == most) break;
    // As in a campaign, what a program reaches before it dies does not count.
    if (fs::exists(fs::path(file).replace_extension(".died"))) continue;
    Job job{.test = read_case(file), .limits = {.timeout = 10}};
    job.depth = job.test.depth.value_or(target.back_end_depth);
    if (job.depth == Depth::launch) {
      job.test = with_guard(job.test, *parser.parse(job.test)).value_or(job.test);
      if (is_guarded(job.test)) job.kernels = parser.parse(job.test)->kernels;
    }
    jobs.push_back(std::move(job));
  }
  return jobs;
}

// Crashes, hangs and restarts are left out, which favours this baseline.
void run_warm(const Target& target, const std::vector<Job>& jobs) {
  Watchdog watchdog(target);
  double seconds = 0;
  double count = 0;
  for (Job job : jobs) {
    job.limits.timeout = 3;
    const Outcome outcome = watchdog.run(job);
    if (!outcome.warm || outcome.verdict >= Verdict::crash) continue;
    seconds += outcome.cpu_seconds;
    ++count;
  }
  fmt::print("{}\n", seconds / count);
}

void run_fresh(const Target& target, const std::vector<Job>& jobs) {
  for (const Job& job : jobs) Watchdog(target).run(job);
  fmt::print("{}\n", jobs.size());
}

void count_sites(const Target& target, std::span<const std::string> folders) {
  Coverage coverage;
  Watchdog watchdog(target, &coverage, Restarts::forked);
  for (const std::string& folder : folders) {
    for (const Job& job : jobs_in(folder, 0, target)) {
      const Outcome outcome = watchdog.run(job);
      if (outcome.verdict >= Verdict::crash) coverage.forget(outcome.sites);
    }
    fmt::print("{}\n", coverage.size());
  }
}

}  // namespace
}  // namespace clstress

int main(int argc, char** argv) try {
  using namespace clstress;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const Target target = select_targets({.names = {words.at(1)}}).front();
  if (words[0] == "sites") {
    count_sites(target, std::span(words).subspan(3));
  } else {
    const auto run = words[0] == "warm" ? run_warm : run_fresh;
    run(target, jobs_in(words.at(3), std::stoul(words[2]), target));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "case_loop: %s\n", error.what());
  return 2;
}
