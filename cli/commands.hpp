// The commands. Each is one file, and one row of the table in main.cpp.
#pragma once

#include <memory>

#include "cli/command.hpp"

namespace clstress::cli {

std::unique_ptr<Command> targets_command();
std::unique_ptr<Command> doctor_command();
std::unique_ptr<Command> capture_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> mutate_command();
std::unique_ptr<Command> reduce_command();
std::unique_ptr<Command> fuzz_command();
std::unique_ptr<Command> status_command();
std::unique_ptr<Command> triage_command();
std::unique_ptr<Command> report_command();
std::unique_ptr<Command> replay_command();
std::unique_ptr<Command> stress_command();
std::unique_ptr<Command> mark_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> merge_command();

}  // namespace clstress::cli
