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

}  // namespace clstress::cli
