#include "watchdog/tracing/start_traced.hpp"

#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "watchdog/tracing/procfs.hpp"

namespace clstress {
namespace {

// Above the numbers that shell scripts use for themselves.
constexpr int kill_pipe_descriptor = 63;

constexpr long trace_options = PTRACE_O_EXITKILL | PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK |
                               PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT;

// With O_ASYNC, a pipe signals its reader's process group when the last writer closes it.
void kill_group_when_pipe_closes() {
  fcntl(kill_pipe_descriptor, F_SETOWN, -getpid());
  fcntl(kill_pipe_descriptor, F_SETSIG, SIGKILL);
  fcntl(kill_pipe_descriptor, F_SETFL, O_ASYNC);
}

// Does not reap the child, since the event may be its exit.
bool await_stop(pid_t pid) {
  siginfo_t info{};
  TEMP_FAILURE_RETRY(waitid(P_PID, static_cast<id_t>(pid), &info, WEXITED | WSTOPPED | WNOWAIT));
  return info.si_code == CLD_TRAPPED || info.si_code == CLD_STOPPED;
}

// Only PTRACE_TRACEME catches the first instruction, and only PTRACE_SEIZE lets job control work.
bool reattach_with_seize(pid_t pid) {
  ptrace(PTRACE_DETACH, pid, nullptr, SIGSTOP);
  return await_stop(pid) && ptrace(PTRACE_SEIZE, pid, nullptr, trace_options) == 0;
}

// An ignored SIGCHLD, which is inherited, would throw exit statuses away.
void keep_exit_statuses() {
  struct sigaction action{};
  sigaction(SIGCHLD, nullptr, &action);
  if (action.sa_handler == SIG_IGN) std::signal(SIGCHLD, SIG_DFL);
}

}  // namespace

StartedProgram start_traced(Invocation invocation, bool use_ptrace) {
  keep_exit_statuses();
  auto [their_end, kill_pipe] = make_pipe();
  invocation.descriptors[kill_pipe_descriptor] = their_end.get();
  invocation.before_exec = [use_ptrace, prepare = invocation.before_exec] {
    if (prepare) prepare();
    kill_group_when_pipe_closes();
    if (use_ptrace) ptrace(PTRACE_TRACEME, 0, nullptr, nullptr);
  };
  StartedProgram program{.pid = Process(invocation).release(), .kill_pipe = std::move(kill_pipe)};
  if (status_field(program.pid, "TracerPid") == gettid() && await_stop(program.pid)) {
    program.traced = reattach_with_seize(program.pid);
    kill(program.pid, SIGCONT);
  }
  return program;
}

}  // namespace clstress
