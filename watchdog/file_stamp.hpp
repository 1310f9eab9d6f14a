// Tells two builds of a program or library apart without reading them.
#pragma once

#include <sys/stat.h>

#include <string>

#include <fmt/core.h>

namespace clstress {

// Its size and time; empty when there is no such file.
inline std::string file_stamp(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  return fmt::format("{} {}.{};", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace clstress
