// Reads the command line into one of the commands.
#pragma once

#include <memory>
#include <span>

#include "cli/command.hpp"

namespace clstress::cli {

// The command to run, with its flags taken; null after printing help or the version. Throws Error
// for bad usage.
Command* parse_command_line(std::span<const std::unique_ptr<Command>> commands,
                            std::span<char*> arguments);

}  // namespace clstress::cli
