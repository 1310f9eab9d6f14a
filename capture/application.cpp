#include "capture/application.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/clock.hpp"
#include "watchdog/tracing/process_tree.hpp"

namespace clstress::capture {

Application::Application(Invocation invocation) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_DFL);
  for (const int stream : {0, 1, 2}) invocation.descriptors.try_emplace(stream, stream);
  invocation.before_exec = [group = getpgrp()] { setpgid(0, group); };
  pid_ = Process(invocation).release();
}

Application::~Application() {
  // A process that is stuck in a driver may outlive SIGKILL.
  for (const Stopwatch watch; is_running() && watch.seconds() < 5; usleep(10'000)) send(SIGKILL);
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

bool Application::is_running() {
  for (;;) {
    int status = 0;
    const pid_t ended = waitpid(-1, &status, WNOHANG);
    if (ended <= 0) return ended == 0;
    if (ended == pid_ && !status_) status_ = status;
  }
}

void Application::send(int signal) const {
  for (const pid_t process : measure_tree({getpid()}).processes) {
    if (process != getpid()) kill(process, signal);
  }
}

}  // namespace clstress::capture
