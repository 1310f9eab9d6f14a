// Measures the reference executor. Its modes:
//   coverage [PATH]: for each built-in seed or given kernel, its status, how many stored values are
//     compared, the milliseconds taken and the obstacle
//   agreement KIND FIRST COUNT FOLDER [TARGET...]: compares the executor with drivers on seeds,
//     mutants, sweep or random programs. It lists each line that a driver disagrees on, saves its
//     case in FOLDER, and ends with the totals.
#include <sys/resource.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <functional>
#include <set>

#include <fmt/core.h>

#include "core/case_file.hpp"
#include "core/clock.hpp"
#include "core/text.hpp"
#include "generators/generator.hpp"
#include "language/portability.hpp"
#include "mutators/catalog.hpp"
#include "mutators/mutant.hpp"
#include "reference/execute.hpp"
#include "seeds/seeds.hpp"
#include "watchdog/targets.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress {
namespace {

using reference::Execution;
using reference::ExpectedValue;

void print_coverage(const std::vector<SeedFile>& files) {
  constexpr std::array statuses{"defined", "undefined", "unknown"};
  Parser parser(full_dialect());
  for (const ParsedCase& seed : prepare_seeds(files, parser).usable) {
    const double start = steady_now();
    const auto executions = reference::execute(seed.test, seed.program->kernels, parser);
    const double each = 1000 * (steady_now() - start) / static_cast<double>(executions.size());
    for (const Execution& execution : executions) {
      const auto stored = std::ranges::count_if(execution.values, &ExpectedValue::is_stored);
      fmt::print("{}\t{}\t{}\t{}\t{:.1f}\t{}\n", seed.name, execution.plan.kernel,
                 statuses.at(static_cast<std::size_t>(execution.status)),
                 stored + (execution.printed ? std::ssize(*execution.printed) : 0), each,
                 execution.obstacle);
    }
  }
}

Dialect common_dialect(const std::vector<Target>& targets) {
  Dialect common = targets.empty() ? full_dialect() : targets[0].dialect;
  for (const Target& target : targets) {
    std::erase_if(common.versions,
                  [&](int version) { return !target.dialect.has_version(version); });
    std::erase_if(common.extensions, [&](const auto& name) { return !target.dialect.has(name); });
    common.float_denormals &= target.dialect.float_denormals;
    common.half_denormals &= target.dialect.half_denormals;
    common.embedded_profile |= target.dialect.embedded_profile;
  }
  return common;
}

using CaseSource = std::function<std::optional<TestCase>(std::uint64_t position)>;

CaseSource case_source(const std::string& kind, Parser& parser) {
  if (kind == "sweep" || kind == "random") {
    const auto generator = std::make_shared<generators::Generator>(parser);
    return [=](std::uint64_t position) {
      Random random(position);
      return kind == "random" ? generator->random_program(random)
                              : generator->sweep_program(position).value().test();
    };
  }
  return [kind, &parser, seeds = prepare_seeds(built_in_seed_files(), parser).usable](
             std::uint64_t position) -> std::optional<TestCase> {
    if (kind == "seeds") {
      return position < seeds.size() ? std::optional(seeds[position].test) : std::nullopt;
    }
    Random random(position);
    const ParsedCase donor = random.pick(seeds);
    const auto mutant =
        make_mutant(random.pick(seeds), {.mutators = all_mutators(), .steps = 4, .donor = &donor},
                    parser, random);
    return mutant && mutant->conforms ? std::optional(mutant->test) : std::nullopt;
  };
}

// A check is one line of one kernel that stores compared values. Line 0 stands for the values that
// must stay as they were, and for the printed text.
using Check = std::pair<std::string, std::uint32_t>;

std::map<Check, std::string> disagreements(const std::vector<Execution>& executions,
                                           Outcome outcome) {
  std::map<Check, std::string> found;
  for (const Execution& execution : executions) {
    const std::string& kernel = execution.plan.kernel;
    for (const ExpectedValue& word : execution.values) {
      const std::string& name = execution.plan.arguments[word.argument].argument.name;
      const auto buffer = outcome.buffers.find(fmt::format("{}.{}", kernel, name));
      if (buffer == outcome.buffers.end()) continue;
      std::uint64_t bits = 0;
      std::memcpy(&bits, &buffer->second.at(word.offset), word.type.bytes);
      if (reference::allows(word.value, word.type, bits)) continue;
      found.try_emplace({kernel, word.line},
                        fmt::format("{}+{} is {:#x}, not {:#x}..{:#x}", name, word.offset, bits,
                                    word.value.bits, word.value.high));
    }
    std::string expected = join(execution.printed.value_or(std::vector<std::string>()), "");
    std::ranges::sort(expected);
    std::ranges::sort(outcome.printed[kernel]);
    if (execution.printed && expected != outcome.printed[kernel]) {
      found.try_emplace({kernel, 0}, "other text is printed");
    }
  }
  return found;
}

class Agreement {
 public:
  Agreement(const std::vector<Target>& targets, fs::path folder)
      : parser(common_dialect(targets)), folder_(std::move(folder)) {
    for (const Target& target : targets) watchdogs_.emplace_back(target);
  }

  void compare(const std::string& name, const TestCase& test);
  void print_totals() const;

  Parser parser;

 private:
  fs::path folder_;
  std::deque<Watchdog> watchdogs_;
  std::uint64_t cases_ = 0, compared_ = 0, checks_ = 0, values_ = 0, outvoted_ = 0;
  std::vector<double> time_ratios_;
};

void Agreement::compare(const std::string& name, const TestCase& test) {
  const std::vector<KernelSignature> kernels = parser.parse(test)->kernels;
  const double start = steady_now();
  const std::vector<Execution> executions = reference::execute(test, kernels, parser);
  const double seconds = steady_now() - start;
  ++cases_;
  std::set<Check> checks;
  for (const Execution& execution : executions) {
    if (execution.status != Execution::Status::defined) {
      fmt::print("{}\tnot compared\t{}\n", name, execution.obstacle);
      write_case(folder_ / (name + ".cl"), test);
      return;
    }
    for (const ExpectedValue& word : execution.values) {
      if (word.line != 0) checks.emplace(execution.plan.kernel, word.line);
    }
  }

  std::map<Check, std::size_t> votes;
  std::size_t answers = 0;
  bool is_disputed = false;
  for (Watchdog& watchdog : watchdogs_) {
    const Outcome outcome = watchdog.run({.test = test,
                                          .depth = Depth::launch,
                                          .kernels = kernels,
                                          .limits = {.timeout = 20},
                                          .read_back = true});
    const std::string& driver = watchdog.target().name;
    if (outcome.verdict != Verdict::success) {
      fmt::print("{}\t{}\tfailed\t{} {}\n", name, driver, outcome.signal, outcome.message);
      is_disputed = true;
      continue;
    }
    ++answers;
    time_ratios_.push_back(seconds / outcome.seconds);
    for (const auto& [check, how] : disagreements(executions, outcome)) {
      fmt::print("{}\t{}\tline {}\t{}\n", name, driver, check.second, how);
      ++votes[check];
      is_disputed = true;
    }
  }
  if (is_disputed) write_case(folder_ / (name + ".cl"), test);
  if (answers == 0 && !watchdogs_.empty()) return;
  ++compared_;
  checks_ += checks.size();
  for (const Execution& execution : executions) values_ += execution.values.size();
  outvoted_ +=
      std::ranges::count_if(votes, [&](const auto& vote) { return 2 * vote.second > answers; });
}

void Agreement::print_totals() const {
  std::vector<double> ratios = time_ratios_;
  std::ranges::sort(ratios);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print(
      "{} of {} cases compared, with {} lines and {} values; most drivers disagree on {} "
      "lines; median {:.1f}% of the driver's time; {} MB\n",
      compared_, cases_, checks_, values_, outvoted_,
      ratios.empty() ? 0 : 100 * ratios[ratios.size() / 2], usage.ru_maxrss / 1024);
}

}  // namespace
}  // namespace clstress

int main(int argc, char** argv) {
  using namespace clstress;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.at(0) == "coverage") {
    print_coverage(words.size() > 1 ? seed_files_at({words[1]}) : built_in_seed_files());
    return 0;
  }
  fs::create_directories(words.at(4));
  const TargetRequest drivers{.names = {words.begin() + 5, words.end()}};
  Agreement agreement(drivers.names.empty() ? std::vector<Target>() : select_targets(drivers),
                      words[4]);
  const CaseSource source = case_source(words[1], agreement.parser);
  const std::uint64_t first = std::stoull(words[2]);
  for (std::uint64_t position = first; position < first + std::stoull(words[3]); ++position) {
    const std::optional<TestCase> test = source(position);
    if (test && is_portable(*test, agreement.parser.dialect())) {
      agreement.compare(fmt::format("{}-{}", words[1], position), *test);
    }
    std::fflush(stdout);
  }
  agreement.print_totals();
}
