// The peers of bench/peers. Each runs for a time and prints the referee's counts.
//   peer_loop bytes TARGET SECONDS FOLDER       libFuzzer's own mutations of the built-in seeds,
//                                               guided by the driver's coverage; its corpus is
//                                               FOLDER
//   peer_loop clsmith TARGET SECONDS GENERATOR  CLsmith's kernels; its headers lie beside it
#include <unistd.h>

#include "bench/peers/referee.hpp"
#include "core/case_file.hpp"
#include "core/interrupt.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/words.hpp"
#include "seeds/seeds.hpp"
#include "watchdog/targets.hpp"

extern "C" {
int LLVMFuzzerRunDriver(int* count, char*** arguments,
                        int (*run)(const std::uint8_t*, std::size_t));
void __sanitizer_cov_8bit_counters_init(std::uint8_t* begin, std::uint8_t* end);
}

namespace clstress {
namespace {

// libFuzzer's callback takes no context.
struct ByteFuzzing {
  std::optional<Referee> referee;
  std::set<std::string> options;
  std::vector<std::uint8_t> counters = std::vector<std::uint8_t>(1 << 20);
  std::size_t used = 0;
};
ByteFuzzing* byte_fuzzing = nullptr;

// An input's first line is its options, for as long as those are a seed's.
int run_bytes(const std::uint8_t* data, std::size_t size) {
  ByteFuzzing& state = *byte_fuzzing;
  TestCase test{.source = {reinterpret_cast<const char*>(data), size}};
  const std::string line = test.source.substr(0, test.source.find('\n'));
  test.options = line.size() > 2 && state.options.contains(line.substr(2)) ? line.substr(2)
                                                                           : *state.options.begin();
  try {
    for (std::size_t left = state.referee->judge(test).size(); left > 0; --left) {
      state.counters[state.used++ % state.counters.size()] = 1;
    }
  } catch (const Interrupted&) {
    state.referee->print();
    state.referee.reset();
    std::fflush(stdout);
    _exit(0);
  }
  return 0;
}

void mutate_bytes(const Target& target, double seconds, const fs::path& corpus) {
  ByteFuzzing state;
  byte_fuzzing = &state;
  Referee& referee = state.referee.emplace(target, seconds);
  for (const ParsedCase& seed : prepare_seeds(built_in_seed_files(), referee.parser()).usable) {
    state.options.insert(seed.test.options);
    write_file(corpus / case_id(seed.test), "//" + seed.test.options + "\n" + seed.test.source,
               Durability::cached);
  }
  __sanitizer_cov_8bit_counters_init(state.counters.data(),
                                     state.counters.data() + state.counters.size());
  std::vector<std::string> words{"peer_loop",
                                 corpus,
                                 "-use_counters=0",
                                 "-timeout=0",
                                 "-rss_limit_mb=0",
                                 "-verbosity=0",
                                 "-keep_seed=1",
                                 "-reduce_inputs=0",
                                 "-report_slow_units=1000000"};
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  int count = static_cast<int>(pointers.size());
  pointers.push_back(nullptr);
  char** arguments = pointers.data();
  LLVMFuzzerRunDriver(&count, &arguments, run_bytes);
}

// CLsmith's modes are used in turn, as in its authors' campaigns.
void run_clsmith(const Target& target, double seconds, const fs::path& generator) {
  const std::array modes{"",
                         "--vectors",
                         "--inter_thread_comm",
                         "--atomics",
                         "--atomic_reductions",
                         "--vectors --inter_thread_comm --atomics --atomic_reductions"};
  const ScratchFolder scratch;
  Referee referee(target, seconds);
  try {
    for (std::size_t seed = 1;; ++seed) {
      std::vector<std::string> words =
          split_words(fmt::format("--seed {} --fake_divergence --group_divergence {}", seed,
                                  modes.at(seed % modes.size())));
      words.insert(words.begin(), generator);
      const Completion made = run_process({.words = words, .directory = scratch.path()}, 20);
      if (made.exit_code != 0) {
        // CLsmith crashes on a few seeds.
        if (seed == 1) throw Error("{} failed: {}", generator.string(), made.output);
        fmt::print(stderr, "CLsmith made no kernel from seed {}\n", seed);
        continue;
      }
      referee.judge({.source = read_file(scratch.path() / "CLProg.c", most_kernel_bytes),
                     .options = option_line({"-I", generator.parent_path()})});
    }
  } catch (const Interrupted&) {
    referee.print();
  }
}

}  // namespace
}  // namespace clstress

int main(int argc, char** argv) try {
  using namespace clstress;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto run = words.at(0) == "bytes" ? mutate_bytes : run_clsmith;
  run(select_targets({.names = {words.at(1)}}).front(), std::stod(words.at(2)),
      fs::absolute(words.at(3)));
} catch (const std::exception& error) {
  std::fprintf(stderr, "peer_loop: %s\n", error.what());
  return 2;
}
