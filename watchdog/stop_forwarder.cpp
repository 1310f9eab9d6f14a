#include "watchdog/stop_forwarder.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>

#include "core/error.hpp"
#include "watchdog/tracing/process_tree.hpp"
#include "watchdog/tracing/procfs.hpp"

namespace clstress {
namespace {

constexpr useconds_t poll_microseconds = 25'000;

// Each thread gets its own signal: one that is traced by a stopped tracer cannot stop the others.
void stop_descendants(pid_t parent) {
  std::set<pid_t> signalled;
  // A thread that is not yet stopped may start another.
  for (bool found_more = true; found_more; usleep(poll_microseconds)) {
    found_more = false;
    for (const ThreadUsage& thread : measure_tree({parent}).threads) {
      if (thread.process == parent || thread.process == getpid()) continue;
      if (!signalled.insert(thread.thread).second) continue;
      tgkill(thread.process, thread.thread, SIGSTOP);
      found_more = is_stopped(parent);
    }
  }
}

[[noreturn]] void forward_stops(pid_t parent) {
  for (;;) {
    while (!is_stopped(parent)) usleep(poll_microseconds);
    stop_descendants(parent);
    const std::vector<pid_t> stopped = measure_tree({parent}).processes;
    while (is_stopped(parent)) usleep(poll_microseconds);
    for (const pid_t process : stopped) {
      if (process != parent) kill(process, SIGCONT);
    }
  }
}

pid_t start_helper() {
  const pid_t parent = getpid();
  const pid_t helper = fork();
  if (helper < 0) throw Error("cannot start a process: {}", errno_text());
  if (helper > 0) return helper;
  setpgid(0, 0);
  prctl(PR_SET_NAME, "stop-forwarder");
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  closefrom(0);
  forward_stops(parent);
}

}  // namespace

StopForwarder::StopForwarder() : helper_(start_helper()) {}

StopForwarder::~StopForwarder() {
  kill(helper_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(helper_, nullptr, 0));
}

}  // namespace clstress
