#include "watchdog/tracing/tracer.hpp"

#include <unistd.h>

#include <csignal>
#include <future>

#include "core/clock.hpp"
#include "core/error.hpp"
#include "watchdog/tracing/process_tree.hpp"
#include "watchdog/tracing/ptrace_loop.hpp"

namespace clstress {
namespace {

constexpr std::chrono::seconds exit_timeout{10};

// A process that is still being torn down, on a busy machine, is not stuck.
template <class Condition>
bool wait_for_exit(TracedTree& tree, std::unique_lock<std::mutex>& lock, Condition has_ended) {
  while (!tree.changed.wait_for(lock, exit_timeout, has_ended)) {
    std::vector<pid_t> dying(tree.processes.begin(), tree.processes.end());
    if (tree.root_is_fork_server) std::erase(dying, tree.program.pid);
    if (!measure_tree(dying).active) return false;
  }
  return true;
}

}  // namespace

void TracedTree::kill_all() {
  root_is_fork_server = false;
  // A pid may be reused once it has been reaped.
  if (processes.contains(program.pid)) kill(-program.pid, SIGKILL);
  kill_forks();
  program.kill_pipe.close();
}

void TracedTree::kill_forks() {
  killing = true;
  for (const pid_t process : processes) {
    if (!root_is_fork_server || process != program.pid) kill(process, SIGKILL);
  }
}

Tracer::Tracer(Invocation invocation, TracerOptions options)
    : tree_(std::make_shared<TracedTree>()) {
  if (!tree_->wakeup) throw Error("cannot make an eventfd: {}", errno_text());
  std::promise<void> starting;
  std::future<void> started = starting.get_future();
  // /proc shows canonical paths.
  const std::filesystem::path folder = canonical(invocation.directory);
  thread_ = std::thread([tree = tree_, folder, invocation = std::move(invocation),
                         options = std::move(options), starting = std::move(starting)]() mutable {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);  // Ctrl-C must wake the threads that act on it.
    try {
      tree->program = start_traced(invocation, options.use_ptrace);
    } catch (const std::exception&) {
      return starting.set_exception(std::current_exception());
    }
    tree->processes.insert(tree->program.pid);
    starting.set_value();
    run_ptrace_loop(*tree, options, folder);
  });
  try {
    started.get();
  } catch (const std::exception&) {
    thread_.join();
    throw;
  }
}

bool Tracer::traced() const { return tree_->program.traced; }

std::vector<pid_t> Tracer::processes() const {
  const std::lock_guard lock(tree_->mutex);
  std::vector<pid_t> alive(tree_->processes.begin(), tree_->processes.end());
  if (tree_->root_is_fork_server) std::erase(alive, tree_->program.pid);
  std::ranges::stable_partition(alive, [&](pid_t pid) { return pid == tree_->program.pid; });
  return alive;
}

int Tracer::fd() const { return tree_->wakeup.get(); }

TraceEvents Tracer::take() {
  const std::lock_guard lock(tree_->mutex);
  eventfd_t count = 0;
  eventfd_read(fd(), &count);
  return std::exchange(tree_->events, {});
}

void Tracer::forget_faults() {
  const std::lock_guard lock(tree_->mutex);
  tree_->fault_places.clear();
}

void Tracer::request_sample(pid_t process, pid_t thread) const {
  // SIGSTOP cannot be blocked. The tracer suppresses it, so no other thread stops.
  if (traced()) tgkill(process, thread, SIGSTOP);
}

bool Tracer::stop() {
  if (thread_.joinable() && !traced()) {
    // A process that has left the group can be found only through its parent.
    for (const pid_t process : measure_tree(processes()).processes) kill(process, SIGKILL);
  }
  std::unique_lock lock(tree_->mutex);
  if (!thread_.joinable()) return tree_->finished;
  tree_->kill_all();
  const bool ended = wait_for_exit(*tree_, lock, [&] { return tree_->finished; });
  lock.unlock();
  ended ? thread_.join() : thread_.detach();
  return ended;
}

std::optional<std::size_t> Tracer::freeze_root() {
  constexpr double patience = 10;
  const pid_t root = tree_->program.pid;
  std::unique_lock lock(tree_->mutex);
  tree_->root_is_fork_server = true;
  // A thread that is not yet frozen may start another.
  for (const Stopwatch waited; waited.seconds() < patience && tree_->processes.size() == 1;) {
    std::size_t running = 0;
    for (const ThreadUsage& thread : measure_tree({root}).threads) {
      if (thread.thread == root || tree_->frozen_threads.contains(thread.thread)) continue;
      tgkill(root, thread.thread, SIGSTOP);
      ++running;
    }
    if (running == 0) return tree_->frozen_threads.size();
    tree_->changed.wait_for(lock, std::chrono::milliseconds(10));
  }
  return std::nullopt;
}

bool Tracer::stop_forks() {
  std::unique_lock lock(tree_->mutex);
  tree_->kill_forks();
  const bool ended = wait_for_exit(*tree_, lock, [&] { return tree_->processes.size() <= 1; });
  if (!ended || !tree_->root_is_fork_server) return false;
  tree_->killing = false;
  tree_->events = {};
  tree_->fault_places.clear();
  return true;
}

}  // namespace clstress
