// compare_sweep COUNT PART PARTS TARGET...
// Runs programs of the built-in sweep on the targets and on the reference executor: the whole first
// pass, COUNT programs spread over the overloads, and a quarter as many of compositions. Each core
// has a worker for each target. Only part PART, from 0, of PARTS is run.
#include <algorithm>
#include <atomic>
#include <future>
#include <list>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "bench/agreement/tally.hpp"
#include "generators/generator.hpp"
#include "watchdog/targets.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress {
namespace {

Dialect common_dialect(const std::list<Watchdog>& drivers) {
  Dialect common = drivers.front().target().dialect;
  for (const Watchdog& driver : drivers) {
    const Dialect& other = driver.target().dialect;
    std::erase_if(common.versions, [&](int version) { return !other.has_version(version); });
    std::erase_if(common.extensions, [&](const std::string& name) { return !other.has(name); });
    common.embedded_profile |= other.embedded_profile;
    common.float_denormals &= other.float_denormals;
    common.half_denormals &= other.half_denormals;
  }
  return common;
}

std::vector<std::uint64_t> sample_positions(const generators::Generator& generator,
                                            std::uint64_t count) {
  const std::uint64_t first = generator.end_of_first_pass();
  const std::uint64_t last = generator.end_of_overloads();
  std::vector<std::uint64_t> positions;
  for (std::uint64_t i = 0; i < first; ++i) positions.push_back(i);
  const std::uint64_t spread = std::min(count, last - first);
  for (std::uint64_t i = 0; i < spread; ++i)
    positions.push_back(first + i * (last - first) / spread);
  for (std::uint64_t i = 0; i < count / 4; ++i) positions.push_back(last + i);
  return positions;
}

void compare_program(const generators::ProbeProgram& program, std::uint64_t position,
                     Parser& parser, std::list<Watchdog>& drivers, Tally& tally,
                     std::mutex& tallying) {
  const Job job{.test = program.test(),
                .depth = Depth::launch,
                .kernels = parser.parse(program.test())->kernels,
                .limits = {.timeout = 20},
                .read_back = true};
  const reference::Execution expected = reference::execute(job.test, job.kernels, parser).at(0);
  if (expected.status != reference::Execution::Status::defined) {
    const std::lock_guard lock(tallying);
    tally.add_failure("the executor", expected.obstacle, position);
    return;
  }
  std::map<std::string, Outcome> outcomes;
  for (Watchdog& driver : drivers) {
    const std::string& name = driver.target().name;
    Outcome outcome = driver.run(job);
    if (outcome.verdict == Verdict::success) {
      outcomes[name] = std::move(outcome);
    } else {
      const std::lock_guard lock(tallying);
      tally.add_failure(name, fmt::format("{} {}", name_of(outcome.verdict), outcome.message),
                        position);
    }
  }
  const std::lock_guard lock(tallying);
  if (outcomes.size() == drivers.size()) tally.add(program, expected, outcomes, position);
}

void measure_agreement(std::uint64_t count, std::size_t part, std::size_t parts,
                       const std::vector<std::string>& names) {
  const std::vector<Target> targets = select_targets({.names = names});
  Tally tally;
  std::mutex tallying;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    std::list<Watchdog> drivers;
    for (const Target& target : targets) drivers.emplace_back(target);
    Parser parser(common_dialect(drivers));
    const generators::Generator generator(parser);
    const std::vector<std::uint64_t> positions = sample_positions(generator, count);
    for (std::size_t i = next++; i < positions.size(); i = next++) {
      if (i % parts != part) continue;
      if (const auto program = generator.sweep_program(positions[i])) {
        compare_program(*program, positions[i], parser, drivers, tally, tallying);
      }
    }
  };
  std::vector<std::future<void>> threads(std::thread::hardware_concurrency());
  for (std::future<void>& thread : threads) thread = std::async(std::launch::async, work);
  for (std::future<void>& thread : threads) thread.get();
  tally.print();
}

}  // namespace
}  // namespace clstress

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::size_t parts = std::stoull(words.at(2));
  clstress::measure_agreement(std::stoull(words[0]), std::stoull(words[1]), parts,
                              {words.begin() + 3, words.end()});
} catch (const std::exception& error) {
  std::fprintf(stderr, "compare_sweep: %s\n", error.what());
  return 2;
}
