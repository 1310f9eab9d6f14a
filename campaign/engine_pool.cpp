#include "campaign/engine_pool.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "campaign/engine.hpp"
#include "campaign/turns.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"

namespace clstress {

EnginePool::EnginePool(const Campaign& campaign, const Plan& plan,
                       std::function<void(const std::string&)> relay)
    : campaign_(campaign), plan_(plan), relay_(std::move(relay)), runs_left_(plan.runs) {
  std::size_t each = (plan.jobs + plan.targets.size() - 1) / plan.targets.size();
  if (!plan.files.empty()) each = std::min(each, plan.files.size());
  for (std::size_t target = 0; target < plan.targets.size(); ++target) {
    for (std::size_t index = 0; index < each; ++index) members_.push_back({{target, index, each}});
  }
  for (Member& member : members_) start(member);
}

EnginePool::~EnginePool() {
  // With no one left to read them, an engine's messages must not block it.
  for (Member& member : members_) {
    member.messages.close();
    if (member.pid > 0) kill(member.pid, SIGINT);
  }
  for (const Member& member : members_) {
    if (member.pid > 0) TEMP_FAILURE_RETRY(waitpid(member.pid, nullptr, 0));
  }
}

void EnginePool::start(Member& member) {
  auto [ours, theirs] = make_socket_pair();
  auto [messages_in, messages_out] = make_pipe();
  const pid_t supervisor = getpid();
  std::fflush(nullptr);
  member.pid = fork();
  if (member.pid < 0) throw Error("cannot start an engine: {}", errno_text());
  if (member.pid == 0) {
    // As for Ctrl-C, the engine then ends its workers and removes its temporary files.
    prctl(PR_SET_PDEATHSIG, SIGINT);
    if (getppid() != supervisor) _exit(0);
    dup2(messages_out.get(), STDOUT_FILENO);
    dup2(messages_out.get(), STDERR_FILENO);
    const Seat seat = member.seat;
    members_.clear();
    ours.close();
    log::stop_copying();
    run_engine(campaign_, plan_, seat, Channel(std::move(theirs)));
  }
  member.channel = Channel(std::move(ours));
  member.messages = std::move(messages_in);
  member.state = State::working;
  member.turn_began = steady_now();
}

std::size_t EnginePool::count(State state) const {
  return static_cast<std::size_t>(std::ranges::count(members_, state, &Member::state));
}

void EnginePool::give_turns() {
  // Another engine held the last runs, and may have handed them back.
  for (Member& member : members_) {
    if (runs_left_ > 0 && member.was_starved && member.state == State::idle) {
      member.state = State::waiting;
    }
  }
  while (count(State::working) < plan_.jobs && count(State::waiting) > 0) {
    Member& next = *std::ranges::min_element(members_, {}, [&](const Member& member) {
      return std::make_tuple(member.state != State::waiting,
                             plan_.is_ending() && !member.has_chores, member.seconds);
    });
    next.quota = std::min<std::uint64_t>(runs_left_, plan_.largest_batch);
    runs_left_ -= next.quota;
    next.state = State::working;
    next.turn_began = steady_now();
    next.channel.send(packed(Turn{next.quota}));
  }
}

void EnginePool::take_reports(Member& member) {
  if (!member.channel.fill()) member.channel = {};
  while (const auto message = member.channel.take()) {
    const auto report = unpacked<TurnReport>(*message);
    runs_left_ += member.quota - std::min(member.quota, report.runs);
    // What it did may have given the others something to do.
    for (Member& other : members_) {
      if (report.worked && other.state == State::idle) other.state = State::waiting;
    }
    member.was_starved = std::exchange(member.quota, 0) == 0;
    member.seconds += steady_now() - member.turn_began;
    member.has_chores = report.has_chores;
    member.state = report.worked ? State::waiting : State::idle;
  }
}

void EnginePool::take_messages(Member& member) {
  std::array<char, 4096> buffer;
  const ssize_t size = read(member.messages.get(), buffer.data(), buffer.size());
  if (size == 0) return bury(member);
  if (size > 0) member.partial_line.append(buffer.data(), static_cast<std::size_t>(size));
  for (std::size_t end = 0; (end = member.partial_line.find('\n')) != std::string::npos;) {
    const std::string line = member.partial_line.substr(0, end);
    member.partial_line.erase(0, end + 1);
    if (line.starts_with(engine_failure_prefix)) {
      member.failure = line.substr(engine_failure_prefix.size());
    } else {
      relay_(line);
    }
  }
}

void EnginePool::bury(Member& member) {
  constexpr unsigned most_deaths = 5;
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(std::exchange(member.pid, -1), &status, 0));
  member.state = State::gone;
  member.channel = {};
  member.messages.close();
  runs_left_ += std::exchange(member.quota, 0);
  const std::string& target = plan_.targets[member.seat.target].target.name;
  if (WIFSIGNALED(status) && !is_dismissed_) {
    const std::string cause = fmt::format("an engine died: {}", strsignal(WTERMSIG(status)));
    if (++member.deaths < most_deaths) {
      relay_(fmt::format("warning: {}: {}; starting another", target, cause));
      return start(member);
    }
    member.failure = cause;
  }
  if (!member.failure.empty() && failure().empty()) {
    relay_(fmt::format("warning: {}: {}; the other engines go on", target, member.failure));
  }
}

void EnginePool::listen(double seconds) {
  std::vector<pollfd> watched;
  for (const Member& member : members_) {
    watched.push_back({member.channel.fd(), POLLIN, 0});
    watched.push_back({member.messages.get(), POLLIN, 0});
  }
  if (poll(watched.data(), watched.size(), static_cast<int>(seconds * 1000) + 1) <= 0) return;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    if (watched[2 * i].revents != 0) take_reports(members_[i]);
    if (watched[2 * i + 1].revents != 0) take_messages(members_[i]);
  }
}

bool EnginePool::direct(double seconds) {
  for (const double end = steady_now() + seconds; steady_now() < end && interrupt_signal() == 0;) {
    give_turns();
    if (count(State::working) == 0) {
      ran_dry_ = runs_left_ > 0 && plan_.files.empty() && count(State::idle) > 0;
      return false;
    }
    listen(end - steady_now());
  }
  return true;
}

void EnginePool::dismiss() {
  constexpr double patience = 20;
  is_dismissed_ = true;
  for (const int signal : {SIGINT, SIGKILL}) {
    for (const Member& member : members_) {
      if (member.pid > 0) kill(member.pid, signal);
    }
    for (const Stopwatch watch;
         count(State::gone) < members_.size() && watch.seconds() < patience;) {
      listen(0.2);
    }
  }
}

std::string EnginePool::failure() const {
  const bool all_failed =
      std::ranges::none_of(members_, [](const Member& member) { return member.failure.empty(); });
  return all_failed ? members_.back().failure : "";
}

}  // namespace clstress
