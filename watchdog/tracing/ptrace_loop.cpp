#include "watchdog/tracing/ptrace_loop.hpp"

#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <unordered_map>
#include <unordered_set>

#include "core/text.hpp"

namespace clstress {
namespace {

constexpr std::size_t most_fault_places = 8;

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

void resume(pid_t thread, long signal = 0) { ptrace(PTRACE_CONT, thread, nullptr, signal); }

unsigned long event_message(pid_t thread) {
  unsigned long message = 0;
  ptrace(PTRACE_GETEVENTMSG, thread, nullptr, &message);
  return message;
}

bool is_fatal_by_default(int signal) {
  return signal != SIGCHLD && signal != SIGCONT && signal != SIGURG && signal != SIGWINCH &&
         signal != SIGSTOP && signal != SIGTSTP && signal != SIGTTIN && signal != SIGTTOU;
}

class PtraceLoop {
 public:
  PtraceLoop(TracedTree& tree, const TracerOptions& options, const std::filesystem::path& folder)
      : tree_(tree), options_(options), folder_(folder) {}

  void run() {
    threads_[root_].process = root_;
    add_member(root_);
    if (tree_.program.traced && options_.trap_handler) options_.trap_handler->on_exec(root_);
    int status = 0;
    rusage usage{};
    while (const pid_t id =
               std::max(0L, TEMP_FAILURE_RETRY(wait4(-1, &status, __WALL | __WNOTHREAD, &usage)))) {
      WIFSTOPPED(status) ? on_stop(id, status) : on_end(id, status, usage);
    }
    publish([&] { tree_.finished = true; });
  }

 private:
  struct Thread {
    pid_t process = 0;
    int last_signal = 0;
  };

  template <class Change>
  void publish(Change change) {
    const std::lock_guard lock(tree_.mutex);
    change();
    eventfd_write(tree_.wakeup.get(), 1);
    tree_.changed.notify_all();
  }

  Backtrace describe(const RawStack& stack) { return symbolize(stack, folder_); }

  void add_member(pid_t process) {
    for (const pid_t id : namespace_ids(process)) members_.insert(id);
  }

  bool is_from_outside(const siginfo_t& info) const {
    const bool has_sender =
        info.si_code == SI_USER || info.si_code == SI_TKILL || info.si_code == SI_QUEUE;
    return has_sender && !members_.contains(info.si_pid);
  }

  Thread& register_thread(pid_t id) {
    Thread& thread = threads_[id];
    if (thread.process != 0) return thread;
    thread.process = status_field(id, "Tgid");
    if (thread.process != id) return thread;
    // A fork server uses CLONE_PARENT, so its forks are our children.
    const pid_t parent = status_field(id, "PPid");
    const bool is_forked = parent == getpid();
    if (is_forked) members_ = {root_};
    add_member(id);
    if (options_.trap_handler) options_.trap_handler->on_fork(is_forked ? root_ : parent, id);
    const std::lock_guard lock(tree_.mutex);
    tree_.processes.insert(id);
    if (tree_.killing) kill(id, SIGKILL);
    if (is_forked) {
      forked_worker_ = id;
      missing_threads_ = tree_.frozen_threads;
    }
    return thread;
  }

  void on_stop(pid_t id, int status) {
    Thread& thread = register_thread(id);
    const int signal = WSTOPSIG(status);
    const int event = status >> 16;
    if (event == 0) return on_signal(id, thread, signal);
    if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {
      ptrace(PTRACE_LISTEN, id, nullptr, nullptr);  // Job control: it stays stopped.
      return;
    }
    if (event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK) {
      // The child's own first stop may come after its parent's end, or its own end before this.
      const auto child = static_cast<pid_t>(event_message(id));
      if (status_field(child, "TracerPid") == gettid()) register_thread(child);
    }
    if (event == PTRACE_EVENT_EXIT) on_exiting(id, thread);
    if (event == PTRACE_EVENT_EXEC && options_.trap_handler) options_.trap_handler->on_exec(id);
    resume(id);
  }

  void on_signal(pid_t id, Thread& thread, int signal) {
    siginfo_t info{};
    ptrace(PTRACE_GETSIGINFO, id, nullptr, &info);
    if (signal == SIGTRAP && info.si_code == SI_KERNEL && options_.trap_handler &&
        options_.trap_handler->on_trap(thread.process, id)) {
      return resume(id);
    }
    if (signal == SIGSTOP && info.si_code == SI_TKILL) {
      // In a PID namespace of its own, a process sees senders outside it as 0.
      const bool is_ours = info.si_pid == getpid() || info.si_pid == 0;
      if (is_ours) return freeze(id, thread) ? void() : take_sample(id);
      if (info.si_pid == forked_worker_ && !missing_threads_.empty()) {
        set_state(id, missing_threads_.extract(missing_threads_.begin()).mapped());
        return resume(id);
      }
    }
    if (is_fatal_by_default(signal) && is_from_outside(info)) {
      publish([&] { tree_.events.outside_signal = signal; });
    }
    if (is_fault(signal)) on_fault(id, thread.process, info);
    thread.last_signal = signal;
    resume(id, signal);
  }

  bool freeze(pid_t id, const Thread& thread) {
    const std::lock_guard lock(tree_.mutex);
    if (!tree_.root_is_fork_server || thread.process != root_ || id == root_) return false;
    if (auto state = state_of(id)) tree_.frozen_threads[id] = std::move(*state);
    tree_.changed.notify_all();
    return true;
  }

  void take_sample(pid_t id) {
    const RawStack stack = unwind(id);
    resume(id);
    Backtrace sample = describe(stack);
    publish([&] { tree_.events.samples.push_back(std::move(sample)); });
  }

  void on_fault(pid_t id, pid_t process, const siginfo_t& info) {
    const ThreadPosition position = position_of(id);
    {
      const std::lock_guard lock(tree_.mutex);
      if (tree_.fault_places.size() >= most_fault_places ||
          !tree_.fault_places.emplace(process, info.si_signo, position.pc).second) {
        return;
      }
    }
    const RawStack stack = unwind(id);
    Fault fault{.process = process, .signal = info.si_signo, .trace = describe(stack)};
    if (info.si_code > 0 && (fault.signal == SIGSEGV || fault.signal == SIGBUS)) {
      fault.address = reinterpret_cast<std::uintptr_t>(info.si_addr);
      fault.stack_overflow = overflows_stack(stack, position.sp, fault.address);
    }
    publish([&] { tree_.events.faults.push_back(std::move(fault)); });
  }

  // Every thread of an exiting process stops here. Unwind the one that caused the exit.
  void on_exiting(pid_t id, const Thread& thread) {
    const int status = static_cast<int>(event_message(id));
    const bool is_cause = WIFSIGNALED(status) ? WTERMSIG(status) == thread.last_signal
                                              : asked_to_exit(id, thread.process);
    if (is_cause && !last_traces_.contains(thread.process)) {
      last_traces_[thread.process] = describe(unwind(id));
    }
  }

  bool asked_to_exit(pid_t id, pid_t process) const {
    return !options_.unwind_exits_of.empty() && position_of(id).exiting &&
           trim(read_proc(process, "comm")) == options_.unwind_exits_of;
  }

  void on_end(pid_t id, int status, const rusage& usage) {
    const auto thread = threads_.extract(id);
    if (thread.empty() || thread.mapped().process != id) return;
    if (options_.trap_handler) options_.trap_handler->on_end(id);
    ProcessExit death{.process = id,
                      .status = status,
                      .is_root = id == root_,
                      .cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                      .trace = std::move(last_traces_[id])};
    last_traces_.erase(id);
    publish([&] {
      tree_.events.deaths.push_back(std::move(death));
      tree_.processes.erase(id);
      if (id != root_) return;
      kill(-id, SIGKILL);
      tree_.kill_all();
    });
  }

  TracedTree& tree_;
  const TracerOptions& options_;
  const std::filesystem::path& folder_;
  const pid_t root_ = tree_.program.pid;
  std::unordered_map<pid_t, Thread> threads_;
  std::unordered_map<pid_t, Backtrace> last_traces_;
  // The processes of the tree, also those that have ended: a signal can outlast its sender.
  std::unordered_set<pid_t> members_;
  pid_t forked_worker_ = -1;
  std::map<pid_t, ThreadState> missing_threads_;  // Frozen threads that the fork still lacks.
};

}  // namespace

void run_ptrace_loop(TracedTree& tree, const TracerOptions& options,
                     const std::filesystem::path& folder) {
  PtraceLoop(tree, options, folder).run();
}

}  // namespace clstress
