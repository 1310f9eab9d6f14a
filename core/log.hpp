// Progress and diagnostics, on stderr. Results go to stdout and never through here.
#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace clstress::log {

enum class Level { debug, info, warning };

void write(Level level, std::string_view message);
// The lowest level shown on stderr; info by default.
void show_from(Level level);
// Copies every later message, debug included, to a rotating file.
void copy_to(const std::filesystem::path& file);
void stop_copying();

template <class... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::debug, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace clstress::log
