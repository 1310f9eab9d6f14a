#include "core/usable_memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

constexpr std::uint64_t no_memory_limit = std::numeric_limits<std::uint64_t>::max();

bool lists_memory_controller(std::string_view list) {
  return std::ranges::count(split(list, ','), "memory") != 0;
}

// A line of /proc/self/cgroup is ID:CONTROLLERS:PATH, with no controllers for v2.
std::optional<fs::path> own_cgroup(const fs::path& root, bool is_v2) {
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(file, id, ':') &&
                                          std::getline(file, controllers, ':') &&
                                          std::getline(file, path);) {
    if (is_v2 ? controllers.empty() : lists_memory_controller(controllers)) return path;
  }
  return std::nullopt;
}

// A missing file, or "max", sets no limit. Past memory.high a process is throttled to a crawl.
std::uint64_t limit_of_cgroup(const fs::path& folder) {
  std::uint64_t least = no_memory_limit;
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (std::uint64_t bytes = 0; std::ifstream(folder / name) >> bytes) {
      least = std::min(least, bytes);
    }
  }
  return least;
}

// `line` is from /proc/self/mountinfo: ID PARENT DEVICE ROOT MOUNT_POINT ... - TYPE SOURCE OPTIONS.
std::uint64_t limit_under_mount(const fs::path& root, std::string_view line) {
  const std::vector<std::string_view> fields = split(line, ' ');
  if (fields.size() < 10) return no_memory_limit;
  const std::string_view type = fields[fields.size() - 3];
  const bool is_v2 = type == "cgroup2";
  if (!is_v2 && !(type == "cgroup" && lists_memory_controller(fields.back()))) {
    return no_memory_limit;
  }
  const std::optional<fs::path> cgroup = own_cgroup(root, is_v2);
  if (!cgroup) return no_memory_limit;

  const auto path_in = [&](std::size_t field) {
    return fs::path(replace_all(replace_all(fields[field], "\\040", " "), "\\134", "\\"));
  };
  // A container may have only its own part of the hierarchy mounted.
  fs::path folder = root / path_in(4).relative_path();
  std::uint64_t least = limit_of_cgroup(folder);
  for (const fs::path& part : cgroup->lexically_relative(path_in(3))) {
    if (part == "..") return no_memory_limit;
    least = std::min(least, limit_of_cgroup(folder /= part));
  }
  return least;
}

}  // namespace

std::uint64_t usable_memory(const fs::path& root) {
  auto least = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    least = std::min(least, limit_under_mount(root, line));
  }
  return least;
}

}  // namespace clstress
