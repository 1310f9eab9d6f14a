#include <csignal>
#include <cstdio>
#include <memory>
#include <optional>
#include <vector>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/interrupt.hpp"
#include "watchdog/stop_forwarder.hpp"

namespace clstress::cli {
namespace {

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(targets_command());
  commands.push_back(doctor_command());
  commands.push_back(check_command());
  commands.push_back(mutate_command());
  commands.push_back(reduce_command());
  commands.push_back(stress_command());
  commands.push_back(capture_command());
  commands.push_back(fuzz_command());
  commands.push_back(status_command());
  commands.push_back(triage_command());
  commands.push_back(report_command());
  commands.push_back(replay_command());
  commands.push_back(mark_command());
  commands.push_back(export_command());
  commands.push_back(merge_command());
  return commands;
}

int run_command_line(std::span<char*> arguments) {
  const auto commands = all_commands();
  Command* command = parse_command_line(commands, arguments);
  // `capture` waits for all its children, and its application gets Ctrl-Z from the terminal.
  std::optional<StopForwarder> stop_forwarder;
  if (command != nullptr && command->name != "capture") stop_forwarder.emplace();
  const int status = command != nullptr ? command->run() : behaved;
  if (std::fflush(stdout) != 0) throw Error("cannot write to standard output: {}", errno_text());
  return status;
}

}  // namespace
}  // namespace clstress::cli

int main(int argc, char** argv) {
  clstress::catch_interrupts();
  try {
    return clstress::cli::run_command_line({argv, static_cast<std::size_t>(argc)});
  } catch (const std::exception& error) {
    // Everything is cleaned up by now; ending by the signal lets a calling shell stop too.
    if (const int number = clstress::interrupt_signal(); number != 0) {
      std::signal(number, SIG_DFL);
      std::raise(number);
    }
    std::fprintf(stderr, "clstress: %s\n", clstress::cli::printable(error.what()).c_str());
    return clstress::cli::failed;
  }
}
