#include "fuzzer/harness.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "core/descriptor.hpp"
#include "core/files.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

extern "C" {
int LLVMFuzzerRunDriver(int* count, char*** arguments,
                        int (*test_one_input)(const std::uint8_t*, std::size_t));
void __sanitizer_cov_8bit_counters_init(std::uint8_t* begin, std::uint8_t* end);
}

namespace clstress {
namespace {

constexpr std::size_t counter_count = 1 << 21;  // As many features as libFuzzer tells apart.
constexpr std::string_view import_prefix = "imported-";

constexpr const char* libfuzzer_flags =
    // One call of our mutator stacks many mutations, and makes an input of any length.
    "-mutate_depth=1 -len_control=0 "
    // A site is reported only once, so no input can show the features of another.
    "-use_counters=0 -reduce_inputs=0 "
    // The driver runs in another process, and the watchdog deals with its failures.
    "-timeout=0 -rss_limit_mb=0 -detect_leaks=0 -report_slow_units=1000000 -handle_segv=0 "
    "-handle_bus=0 -handle_abrt=0 -handle_ill=0 -handle_fpe=0 -handle_xfsz=0 "
    // The supervisor shows the progress, and ends the engines.
    "-verbosity=0 -close_fd_mask=2 -handle_int=0 -handle_term=0 -handle_usr1=0 -handle_usr2=0 "
    // Imported inputs arrive through the corpus folder.
    "-reload=1";

struct Harness {
  FuzzTarget& target;
  std::optional<ScratchFolder> scratch{std::in_place};
  fs::path corpus = scratch->path() / "corpus";
  Descriptor own_stderr{fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3)};
  std::vector<std::uint8_t> counters = std::vector<std::uint8_t>(counter_count);

  fs::path import_file(std::string_view input) const {
    return corpus / (std::string(import_prefix) + hex_hash_of(input));
  }

  // libFuzzer holds its corpus in memory, and the campaign stores each case atomically. So the
  // folder keeps only the imported inputs that libFuzzer has yet to read.
  void sync_corpus() {
    for (const auto& entry : fs::directory_iterator(corpus)) {
      if (!entry.path().filename().string().starts_with(import_prefix)) fs::remove(entry);
    }
    for (const std::string& input : target.inputs_to_import()) {
      write_file(import_file(input), input, Durability::cached);
    }
  }

  [[noreturn]] void end(const std::exception_ptr& cause) {
    scratch.reset();
    _exit(target.finish(cause));
  }

  // No exception may cross libFuzzer's frames.
  template <class Work>
  auto or_end(Work work) {
    std::exception_ptr cause;
    try {
      return work();
    } catch (...) {
      cause = std::current_exception();
    }
    end(cause);
  }
};

// libFuzzer's callbacks take no context.
Harness* harness = nullptr;

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

int test_one_input(const std::uint8_t* data, std::size_t size) {
  // By the first call, libFuzzer has taken descriptor 2 for its own reports.
  if (harness->own_stderr) {
    dup2(harness->own_stderr.get(), STDERR_FILENO);
    harness->own_stderr.close();
  }
  const std::string_view input = as_text(data, size);
  // An imported input would reach no new site, so it is not run, and gets a counter of its own.
  const std::vector<Feature> features = harness->or_end([&] {
    return fs::remove(harness->import_file(input)) ? std::vector{hash_of(input)}
                                                   : harness->target.test_one_input(input);
  });
  for (const Feature feature : features) {
    harness->counters[(feature ^ (feature >> 32)) % counter_count] = 1;
  }
  return 0;
}

std::size_t mutate_into(std::uint8_t* out, std::size_t capacity, std::string_view input,
                        std::string_view other) {
  const std::optional<std::string> next = harness->or_end([&] {
    harness->sync_corpus();
    return harness->target.mutate(input, other);
  });
  if (!next) harness->end(nullptr);
  if (next->size() > capacity) return 0;
  std::ranges::copy(*next, out);
  return next->size();
}

}  // namespace

void run_libfuzzer(FuzzTarget& target, std::uint32_t seed, std::size_t longest_input) {
  Harness made{target};
  harness = &made;
  make_folder(made.corpus);
  made.or_end([&] { made.sync_corpus(); });
  __sanitizer_cov_8bit_counters_init(made.counters.data(), made.counters.data() + counter_count);

  std::vector<std::string> words = split_words(
      fmt::format("clstress {} -seed={} -max_len={}", libfuzzer_flags, seed | 1, longest_input));
  words.push_back(made.corpus);
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  int count = static_cast<int>(pointers.size());
  pointers.push_back(nullptr);
  char** arguments = pointers.data();

  dup2(Descriptor(open("/dev/null", O_WRONLY | O_CLOEXEC)).get(), STDERR_FILENO);
  LLVMFuzzerRunDriver(&count, &arguments, test_one_input);
  made.end(nullptr);
}

}  // namespace clstress

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t capacity, unsigned /*seed*/) {
  return clstress::mutate_into(data, capacity, clstress::as_text(data, size), {});
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* other, std::size_t other_size,
                                                 std::uint8_t* out, std::size_t capacity,
                                                 unsigned /*seed*/) {
  return clstress::mutate_into(out, capacity, clstress::as_text(data, size),
                               clstress::as_text(other, other_size));
}
