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

struct Death {
  pid_t process = 0;
  int status = 0;  // As from waitpid.
  bool is_root = false;
  double cpu_seconds = 0;  // With that of the children it waited for.
  Trace trace;             // Of the thread that took the signal or asked to exit.
};

// Without ptrace there is only the root's death.
struct Sightings {
  std::vector<Fault> faults;
  std::vector<Death> deaths;
  std::vector<Trace> samples;
};

// Puts breakpoints into the tree. Called on the tracer's thread.
class Instrument {
 public:
  virtual ~Instrument() = default;
  virtual void on_fork(pid_t parent, pid_t child) = 0;
  virtual void on_exec(pid_t process) = 0;
  virtual void on_end(pid_t process) = 0;
  // True when the SIGTRAP was ours, and the thread is ready to go on without it.
  virtual bool on_trap(pid_t process, pid_t thread) = 0;
  // A generous guess at the CPU time that traps have cost the tree since the last call. Any thread
  // may ask.
  virtual double take_overhead() = 0;
};

struct TracerOptions {
  bool use_ptrace = true;
  std::string explain_exits_of;            // The name of the program whose exit() is worth a stack.
  std::shared_ptr<Instrument> instrument;  // May be null.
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
  Sightings take();
  // A fault is reported once for each place, and only the first few places. This starts afresh.
  void forget_faults();
  // The thread's stack comes as a sample, once the thread has had a chance to stop.
  void request_sample(pid_t process, pid_t thread) const;

  // Kills the tree. False when some of it outlives SIGKILL, as a process stuck in a device does.
  bool stop();

  // Makes the root a template (watchdog/copies.hpp), which processes() leaves out. Gives the number
  // of threads that were frozen; nothing when one would not stop, or the root has children.
  std::optional<std::size_t> freeze_root();
  // Kills all but the template. False when that fails or the template is gone.
  bool stop_copies();

 private:
  std::shared_ptr<TracedTree> tree_;
  std::thread thread_;
};

}  // namespace clstress
