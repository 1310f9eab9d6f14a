#include "fuzzer/novelty.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <optional>
#include <unordered_map>

#include "core/descriptor.hpp"
#include "core/files.hpp"
#include "core/scratch.hpp"

extern "C" {
int LLVMFuzzerRunDriver(int* count, char*** arguments,
                        int (*run)(const std::uint8_t*, std::size_t));
void __sanitizer_cov_8bit_counters_init(std::uint8_t* begin, std::uint8_t* end);
}

namespace clstress {
namespace {

constexpr std::size_t counter_count = 1 << 20;

// An input is only a ticket: the number of the offer that it stands for.
struct Bridge {
  EngineLoop loop;
  std::optional<ScratchFolder> kept{std::in_place};  // libFuzzer writes here what it keeps.
  Descriptor own_stderr{fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3)};
  std::vector<std::uint8_t> counters = std::vector<std::uint8_t>(counter_count);
  std::unordered_map<Feature, std::uint32_t> indices;
  std::deque<Offer> queue;
  Offer current;
  std::uint64_t ticket = 0;

  fs::path kept_folder() const { return kept->path() / "kept"; }

  bool take_verdict() const {
    bool was_kept = false;
    for (const auto& entry : fs::directory_iterator(kept_folder())) was_kept |= fs::remove(entry);
    return was_kept;
  }

  bool take_next_offer() {
    if (take_verdict() && current.keep) current.keep();
    current = {};
    while (queue.empty()) {
      if (!loop.advance(queue)) return false;
    }
    current = std::move(queue.front());
    queue.pop_front();
    ++ticket;
    return true;
  }

  [[noreturn]] void end(const std::exception_ptr& cause) {
    queue.clear();
    kept.reset();
    _exit(loop.finish(cause));
  }
};

// libFuzzer's callbacks take no context.
Bridge* bridge = nullptr;

int replay_features(const std::uint8_t* data, std::size_t size) {
  if (size != sizeof bridge->ticket || std::memcmp(data, &bridge->ticket, size) != 0) return 0;
  for (const Feature feature : bridge->current.features) {
    const auto next = static_cast<std::uint32_t>(bridge->indices.size() % counter_count);
    bridge->counters[bridge->indices.try_emplace(feature, next).first->second] = 1;
  }
  return 0;
}

std::size_t next_ticket(std::uint8_t* data) {
  if (bridge->own_stderr) {
    dup2(bridge->own_stderr.get(), STDERR_FILENO);
    bridge->own_stderr.close();
  }
  std::exception_ptr cause;
  try {
    if (bridge->take_next_offer()) {
      std::memcpy(data, &bridge->ticket, sizeof bridge->ticket);
      return sizeof bridge->ticket;
    }
  } catch (...) {
    cause = std::current_exception();
  }
  bridge->end(cause);
}

}  // namespace

void run_under_libfuzzer(EngineLoop loop) {
  Bridge made{.loop = std::move(loop)};
  bridge = &made;
  make_folder(made.kept_folder());
  __sanitizer_cov_8bit_counters_init(made.counters.data(), made.counters.data() + counter_count);

  std::vector<std::string> words{"clstress",
                                 made.kept_folder(),
                                 "-max_len=8",
                                 "-len_control=0",
                                 "-mutate_depth=1",
                                 "-reduce_inputs=0",
                                 "-use_counters=0",
                                 "-entropic=0",
                                 "-cross_over=0",
                                 "-reload=0",
                                 "-timeout=0",
                                 "-rss_limit_mb=0",
                                 "-detect_leaks=0",
                                 "-verbosity=0",
                                 "-close_fd_mask=2",
                                 "-keep_seed=1",
                                 "-report_slow_units=1000000"};
  for (const char* name :
       {"segv", "bus", "abrt", "ill", "fpe", "int", "term", "xfsz", "usr1", "usr2"}) {
    words.push_back(std::string("-handle_") + name + "=0");
  }
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  int count = static_cast<int>(pointers.size());
  pointers.push_back(nullptr);
  char** arguments = pointers.data();

  // With -close_fd_mask=2 libFuzzer keeps for its own reports whatever descriptor 2 is now.
  dup2(Descriptor(open("/dev/null", O_WRONLY | O_CLOEXEC)).get(), STDERR_FILENO);
  LLVMFuzzerRunDriver(&count, &arguments, replay_features);
  made.end(nullptr);
}

}  // namespace clstress

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t /*size*/,
                                               std::size_t /*capacity*/, unsigned /*seed*/) {
  return clstress::next_ticket(data);
}
