// The man page and the shells' completion, written from the commands' own flags.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>

#include "cli/command.hpp"

namespace clstress::cli {

using CommandTable = std::span<const std::unique_ptr<Command>>;

enum class Shell { bash, zsh, fish };
constexpr auto names_of(Shell /*tag*/) { return std::array{"bash", "zsh", "fish"}; }

std::string completion_script(Shell shell, CommandTable commands);
std::string man_page(CommandTable commands);

}  // namespace clstress::cli
