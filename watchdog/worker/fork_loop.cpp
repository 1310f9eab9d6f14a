#include "watchdog/worker/fork_loop.hpp"

#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "watchdog/fork_request.hpp"

namespace clstress::worker {
namespace {

int await_registers(void* /*unused*/) {
  return static_cast<int>(syscall(SYS_tkill, syscall(SYS_gettid), SIGSTOP));
}

// Uses clone(), since the C library's state already includes the thread that this one replaces.
void start_replacement_thread() {
  constexpr std::size_t stack_bytes = 64 << 10;
  void* stack =
      mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  constexpr int as_thread =
      CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM;
  if (stack == MAP_FAILED ||
      clone(await_registers, static_cast<char*>(stack) + stack_bytes, as_thread, nullptr) < 0) {
    _exit(1);
  }
}

// A driver's own exit handlers may join its threads, and nothing can join a replacement.
void exit_at_once(int status, void* /*unused*/) {
  std::fflush(nullptr);
  _exit(status);
}

}  // namespace

void serve_forks(Session& session) {
  session.report({.kind = WorkerReport::Kind::ready});
  while (std::optional<ForkRequest> order = receive_fork_request(session.channel.fd())) {
    // fork() would run atfork handlers, which tell the driver and libc that their threads are gone.
    if (syscall(SYS_clone, CLONE_PARENT | SIGCHLD, nullptr, nullptr, nullptr, nullptr) != 0)
      continue;
    for (std::uint32_t i = 0; i < order->threads; ++i) start_replacement_thread();
    on_exit(exit_at_once, nullptr);
    session.channel = Channel(std::move(order->channel));
    session.report({.kind = WorkerReport::Kind::ready});
    return;
  }
  _exit(0);
}

}  // namespace clstress::worker
