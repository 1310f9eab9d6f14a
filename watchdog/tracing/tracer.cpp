#include "watchdog/tracing/tracer.hpp"

#include <sys/eventfd.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <future>
#include <mutex>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "watchdog/tracing/process_tree.hpp"
#include "watchdog/tracing/start_traced.hpp"

namespace clstress {
namespace {

constexpr std::size_t most_fault_places = 8;
constexpr std::chrono::seconds patience_with_the_dying{10};

bool is_fault(int signal) {
  return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE ||
         signal == SIGABRT || signal == SIGTRAP || signal == SIGSYS;
}

bool overflows_stack(const RawStack& stack, std::uint64_t sp, std::uint64_t address) {
  constexpr std::uint64_t near = 4096;
  const Mapping* holder = find_mapping(stack.mappings, sp);
  return sp != 0 &&
         (holder == nullptr || !holder->writable || (sp - near <= address && address < sp + near));
}

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

void resume(pid_t thread, long signal = 0) { ptrace(PTRACE_CONT, thread, nullptr, signal); }

}  // namespace

// Outlives the Tracer when its thread must be abandoned.
struct Tracer::Shared {
  void kill_tree() {
    killing = true;
    // An id is ours to signal only until it has been reaped.
    if (processes.contains(program.pid)) kill(-program.pid, SIGKILL);
    for (const pid_t process : processes) kill(process, SIGKILL);
    program.lifeline.close();
  }

  Descriptor bell{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  std::mutex mutex;
  std::condition_variable finishing;
  StartedProgram program;
  std::set<pid_t> processes;
  std::set<std::tuple<pid_t, int, std::uint64_t>> fault_places;
  Sightings sightings;
  bool killing = false;
  bool finished = false;
};

// What the tracer's thread does.
class Tracer::Loop {
 public:
  Loop(Shared& shared, const TracerOptions& options, const std::filesystem::path& folder)
      : shared_(shared), options_(options), folder_(folder) {}

  void run() {
    threads_[shared_.program.pid].process = shared_.program.pid;
    if (shared_.program.traced && options_.instrument) {
      options_.instrument->on_exec(shared_.program.pid);
    }
    for (;;) {
      int status = 0;
      rusage usage{};
      const pid_t thread = TEMP_FAILURE_RETRY(wait4(-1, &status, __WALL | __WNOTHREAD, &usage));
      if (thread < 0) break;
      if (WIFSTOPPED(status)) {
        on_stop(thread, status);
      } else {
        on_end(thread, status, usage);
      }
    }
    const std::lock_guard lock(shared_.mutex);
    shared_.finished = true;
    shared_.finishing.notify_all();
  }

 private:
  struct Thread {
    pid_t process = 0;
    int last_signal = 0;
  };

  template <class Change>
  void publish(Change change) {
    const std::lock_guard lock(shared_.mutex);
    change(shared_.sightings);
    eventfd_write(shared_.bell.get(), 1);
  }

  Trace describe(const RawStack& stack) { return options_.symbolizer->describe(stack, folder_); }

  Thread& meet(pid_t id) {
    Thread& thread = threads_[id];
    if (thread.process != 0) return thread;
    thread.process = status_field(id, "Tgid");
    if (thread.process == id) {
      if (options_.instrument) options_.instrument->on_fork(status_field(id, "PPid"), id);
      const std::lock_guard lock(shared_.mutex);
      shared_.processes.insert(id);
      if (shared_.killing) kill(id, SIGKILL);
    }
    return thread;
  }

  // Unless it has been and gone already.
  void meet_child(pid_t id) {
    if (status_field(id, "TracerPid") == gettid()) meet(id);
  }

  void on_stop(pid_t id, int status) {
    Thread& thread = meet(id);
    const int signal = WSTOPSIG(status);
    const int event = status >> 16;
    if (event == 0) return on_signal(id, thread, signal);
    if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {
      ptrace(PTRACE_LISTEN, id, nullptr, nullptr);  // Job control: it stays stopped.
      return;
    }
    if (event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK) {
      // The child may not stop until its parent has gone, and with it what the child inherits.
      unsigned long child = 0;
      if (ptrace(PTRACE_GETEVENTMSG, id, nullptr, &child) == 0)
        meet_child(static_cast<pid_t>(child));
    }
    if (event == PTRACE_EVENT_EXIT) return on_exiting(id, thread);
    if (event == PTRACE_EVENT_EXEC && options_.instrument) options_.instrument->on_exec(id);
    resume(id);
  }

  void on_signal(pid_t id, Thread& thread, int signal) {
    siginfo_t info{};
    ptrace(PTRACE_GETSIGINFO, id, nullptr, &info);
    if (signal == SIGTRAP && info.si_code == SI_KERNEL && options_.instrument &&
        options_.instrument->on_trap(thread.process, id)) {
      return resume(id);
    }
    if (signal == SIGSTOP && info.si_code == SI_TKILL && info.si_pid == getpid()) {
      const RawStack stack = unwind(id);
      resume(id);
      Trace sample = describe(stack);
      return publish([&](Sightings& seen) { seen.samples.push_back(std::move(sample)); });
    }
    if (is_fault(signal)) on_fault(id, thread.process, info);
    thread.last_signal = signal;
    resume(id, signal);
  }

  void on_fault(pid_t id, pid_t process, const siginfo_t& info) {
    const ThreadPosition position = position_of(id);
    {
      const std::lock_guard lock(shared_.mutex);
      if (shared_.fault_places.size() >= most_fault_places ||
          !shared_.fault_places.emplace(process, info.si_signo, position.pc).second) {
        return;
      }
    }
    const RawStack stack = unwind(id);
    Fault fault{.process = process, .signal = info.si_signo, .trace = describe(stack)};
    if (info.si_code > 0 && (fault.signal == SIGSEGV || fault.signal == SIGBUS)) {
      fault.address = reinterpret_cast<std::uintptr_t>(info.si_addr);
      fault.stack_overflow = overflows_stack(stack, position.sp, fault.address);
    }
    publish([&](Sightings& seen) { seen.faults.push_back(std::move(fault)); });
  }

  // Every thread of a dying process comes by here, and one of them is the cause.
  void on_exiting(pid_t id, const Thread& thread) {
    unsigned long message = 0;
    ptrace(PTRACE_GETEVENTMSG, id, nullptr, &message);
    const int status = static_cast<int>(message);
    const bool is_cause = WIFSIGNALED(status) ? WTERMSIG(status) == thread.last_signal
                                              : asked_to_exit(id, thread.process);
    if (is_cause && !last_traces_.contains(thread.process)) {
      last_traces_[thread.process] = describe(unwind(id));
    }
    resume(id);
  }

  bool asked_to_exit(pid_t id, pid_t process) const {
    return !options_.explain_exits_of.empty() && position_of(id).exiting &&
           trim(read_proc(process, "comm")) == options_.explain_exits_of;
  }

  void on_end(pid_t id, int status, const rusage& usage) {
    const auto thread = threads_.extract(id);
    if (thread.empty() || thread.mapped().process != id) return;
    if (options_.instrument) options_.instrument->on_end(id);
    Death death{.process = id,
                .status = status,
                .is_root = id == shared_.program.pid,
                .trace = std::move(last_traces_[id])};
    last_traces_.erase(id);
    publish([&](Sightings& seen) {
      seen.deaths.push_back(std::move(death));
      shared_.processes.erase(id);
      if (id != shared_.program.pid) return;
      seen.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
      kill(-id, SIGKILL);
      shared_.kill_tree();
    });
  }

  Shared& shared_;
  const TracerOptions& options_;
  const std::filesystem::path& folder_;
  std::unordered_map<pid_t, Thread> threads_;
  std::unordered_map<pid_t, Trace> last_traces_;
};

Tracer::Tracer(Invocation invocation, TracerOptions options) : shared_(std::make_shared<Shared>()) {
  if (!shared_->bell) throw Error("cannot make an eventfd: {}", errno_text());
  std::promise<void> starting;
  std::future<void> started = starting.get_future();
  // As /proc spells it.
  const std::filesystem::path folder = canonical(invocation.directory);
  thread_ = std::thread([shared = shared_, folder, invocation = std::move(invocation),
                         options = std::move(options), starting = std::move(starting)]() mutable {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);  // Ctrl-C must wake the threads that act on it.
    try {
      shared->program = start_traced(invocation, options.use_ptrace);
    } catch (const std::exception&) {
      return starting.set_exception(std::current_exception());
    }
    shared->processes.insert(shared->program.pid);
    starting.set_value();
    Loop(*shared, options, folder).run();
  });
  try {
    started.get();
  } catch (const std::exception&) {
    thread_.join();
    throw;
  }
}

bool Tracer::traced() const { return shared_->program.traced; }

std::vector<pid_t> Tracer::processes() const {
  const std::lock_guard lock(shared_->mutex);
  std::vector<pid_t> alive(shared_->processes.begin(), shared_->processes.end());
  std::ranges::stable_partition(alive, [&](pid_t pid) { return pid == shared_->program.pid; });
  return alive;
}

int Tracer::fd() const { return shared_->bell.get(); }

Sightings Tracer::take() {
  const std::lock_guard lock(shared_->mutex);
  eventfd_t rings = 0;
  eventfd_read(fd(), &rings);
  return std::exchange(shared_->sightings, {});
}

void Tracer::forget_faults() {
  const std::lock_guard lock(shared_->mutex);
  shared_->fault_places.clear();
}

void Tracer::request_sample(pid_t process, pid_t thread) const {
  // The one signal that no thread can block. It is withheld, so nothing else stops.
  if (traced()) tgkill(process, thread, SIGSTOP);
}

bool Tracer::stop() {
  if (thread_.joinable() && !traced()) {
    // Those that have left the process group are known only by their descent.
    for (const pid_t process : measure_tree(processes()).processes) kill(process, SIGKILL);
  }
  std::unique_lock lock(shared_->mutex);
  if (!thread_.joinable()) return shared_->finished;
  shared_->kill_tree();
  const auto is_finished = [&] { return shared_->finished; };
  while (!shared_->finishing.wait_for(lock, patience_with_the_dying, is_finished)) {
    if (!measure_tree({shared_->processes.begin(), shared_->processes.end()}).active) {
      thread_.detach();
      return false;
    }
  }
  thread_.join();
  return true;
}

}  // namespace clstress
