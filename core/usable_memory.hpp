// How much memory this process and its children may use together.
#pragma once

#include <cstdint>
#include <filesystem>

namespace clstress {

// In bytes: the least of the machine's RAM and the limits (v1 or v2) of this process's cgroup and
// of those above it. Swap does not count, and memory already in use is not subtracted. `root` is
// where /proc and the cgroup mounts are looked for.
std::uint64_t usable_memory(const std::filesystem::path& root = "/");

}  // namespace clstress
