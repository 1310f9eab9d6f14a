// Starts a program and watches it from outside, with its threads and child processes.
//
// ptrace binds a tracee to one thread, so each Tracer has a thread of its own, which waits for that
// tree alone. Nothing else in the program may wait for "any child". The tree dies when its root
// ends, with the Tracer, and with this program however that ends.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "core/process.hpp"
#include "watchdog/tracing/faults.hpp"

namespace clstress {

struct TracedTree;

struct ProcessExit {
  pid_t process = 0;
  int status = 0;  // As from waitpid.
  bool is_root = false;
  double cpu_seconds = 0;  // With that of the children it waited for.
  Backtrace trace;         // Of the thread that took the signal or asked to exit.
};

// Without ptrace there is only the root's exit.
struct TraceEvents {
  std::vector<Fault> faults;
  std::vector<ProcessExit> deaths;
  std::vector<Backtrace> samples;
  int outside_signal = 0;  // A fatal signal that a process outside the tree sent into it.
};

// Puts breakpoints into the tree. Called on the tracer's thread.
class TrapHandler {
 public:
  virtual ~TrapHandler() = default;
  virtual void on_fork(pid_t parent, pid_t child) = 0;
  virtual void on_exec(pid_t process) = 0;
  virtual void on_end(pid_t process) = 0;
  // True when the SIGTRAP came from a breakpoint, and the thread can be resumed without it.
  virtual bool on_trap(pid_t process, pid_t thread) = 0;
  // An upper bound on the CPU time that traps have cost the tree since the last call. The arguments
  // are the time that has passed and that the tree has used since then. Called on the job's thread.
  virtual double take_overhead(double wall_seconds, double cpu_seconds) = 0;
};

struct TracerOptions {
  bool use_ptrace = true;
  std::string unwind_exits_of;                // Exits of the program with this name are unwound.
  std::shared_ptr<TrapHandler> trap_handler;  // May be null.
};

class Tracer {
 public:
  // Throws when the program cannot be started. Goes on untraced when ptrace is denied.
  Tracer(Invocation invocation, TracerOptions options);
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer() { stop(); }

  bool traced() const;
  // The root first; then the others known to be alive, orphans among them.
  std::vector<pid_t> processes() const;

  // Readable when take() has something new.
  int fd() const;
  TraceEvents take();
  // Each faulting address is reported once, and only the first few. This clears that record.
  void forget_faults();
  // The thread's stack comes as a sample, once the thread has had a chance to stop.
  void request_sample(pid_t process, pid_t thread) const;

  // Kills the tree. False when some of it outlives SIGKILL, as a process stuck in a device does.
  bool stop();

  // Makes the root a fork server (watchdog/fork_request.hpp), which processes() leaves out. Returns
  // the number of frozen threads; nothing when one would not stop, or the root has children.
  std::optional<std::size_t> freeze_root();
  // Kills all but the fork server. False when that fails or the server is gone.
  bool stop_forks();

 private:
  std::shared_ptr<TracedTree> tree_;
  std::thread thread_;
};

}  // namespace clstress
