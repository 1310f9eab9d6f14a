#include "core/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "core/clock.hpp"
#include "core/descriptor.hpp"
#include "core/error.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

// Descriptors are first moved above this number, so that placing one cannot overwrite another.
constexpr int parking = 256;

std::vector<std::string> environment_of(const Invocation& invocation) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!invocation.environment.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : invocation.environment) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

void reset_signals() {
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace

Process::Process(const Invocation& invocation) {
  std::vector<std::string> words = invocation.words;
  std::vector<std::string> entries = environment_of(invocation);
  const std::vector<char*> argv = null_terminated(words);
  const std::vector<char*> envp = null_terminated(entries);
  const Descriptor null(open("/dev/null", O_RDWR | O_CLOEXEC));
  std::map<int, int> descriptors = invocation.descriptors;
  for (const int standard : {0, 1, 2}) descriptors.try_emplace(standard, null.get());
  auto [failure_in, failure_out] = make_pipe();

  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ < 0) throw Error("cannot start {}: {}", words.front(), errno_text());
  if (pid_ == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    reset_signals();
    const int report = fcntl(failure_out.get(), F_DUPFD_CLOEXEC, parking);
    for (auto& [theirs, ours] : descriptors) ours = fcntl(ours, F_DUPFD_CLOEXEC, parking);
    for (const auto& [theirs, ours] : descriptors) dup2(ours, theirs);
    if (invocation.directory.empty() || chdir(invocation.directory.c_str()) == 0) {
      if (invocation.before_exec) invocation.before_exec();
      execvpe(argv.front(), argv.data(), envp.data());
    }
    const char cause = static_cast<char>(errno);
    write_all(report, {&cause, 1});
    _exit(1);
  }

  failure_out.close();
  unsigned char cause = 0;
  if (TEMP_FAILURE_RETRY(read(failure_in.get(), &cause, 1)) == 1) {
    stop();
    throw Error("cannot start {}: {}", words.front(), std::generic_category().message(cause));
  }
}

bool Process::has_ended() const {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

int Process::stop() {
  int status = 0;
  if (const pid_t pid = release(); pid > 0) {
    kill(-pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
  }
  return status;
}

Completion run_process(Invocation invocation, double seconds) {
  constexpr std::size_t most_output = 16 << 20;
  auto [output_in, output_out] = make_pipe();
  for (const int stream : {1, 2}) invocation.descriptors.try_emplace(stream, output_out.get());
  Process process(invocation);
  output_out.close();

  Completion completion;
  for (double waited = 0, last = steady_now(); waited < seconds;) {
    throw_if_interrupted();
    // A longer gap means that we were suspended, as by Ctrl-Z, which must not count against the
    // tool.
    constexpr double longest_gap = 1;
    const double now = steady_now();
    waited += std::min(now - std::exchange(last, now), longest_gap);
    const bool ended = process.has_ended();
    pollfd readable{output_in.get(), POLLIN, 0};
    if (poll(&readable, 1, ended ? 0 : output_in ? 50 : 1) <= 0) {
      if (ended) break;
      continue;
    }
    std::array<char, 1 << 16> buffer;
    const ssize_t count = read(output_in.get(), buffer.data(), buffer.size());
    if (count == 0) output_in.close();
    if (count > 0 && completion.output.size() < most_output) {
      completion.output.append(buffer.data(), static_cast<std::size_t>(count));
    }
  }
  if (const int status = process.stop(); WIFEXITED(status)) {
    completion.exit_code = WEXITSTATUS(status);
  }
  return completion;
}

std::optional<std::filesystem::path> find_on_path(const std::string& program) {
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "", ':')) {
    std::filesystem::path path = std::filesystem::path(folder) / program;
    std::error_code ignored;
    if (access(path.c_str(), X_OK) == 0 && is_regular_file(path, ignored)) return path;
  }
  return std::nullopt;
}

}  // namespace clstress
