// Keeps the jobs, each at its memory limit, within the memory that they may use together.
#pragma once

#include <algorithm>
#include <cstdint>

namespace clstress {

struct MemoryShare {
  unsigned jobs = 1;
  std::uint64_t memory = 0;  // For each.

  bool operator==(const MemoryShare&) const = default;
};

// A limit that the user did not choose is lowered first, down to 2 GiB: below that, ordinary builds
// would count as runaways. Then there are fewer jobs.
inline MemoryShare fit_in_memory(MemoryShare asked, bool is_limit_chosen, std::uint64_t usable) {
  constexpr std::uint64_t least_limit = 2ULL << 30;
  const std::uint64_t room = usable - usable / 8;  // The rest is for the engines and parsers.
  const std::uint64_t each = is_limit_chosen ? room : std::max(room / asked.jobs, least_limit);
  const std::uint64_t memory = std::max<std::uint64_t>(1, std::min({asked.memory, each, room}));
  return {static_cast<unsigned>(std::clamp<std::uint64_t>(room / memory, 1, asked.jobs)), memory};
}

}  // namespace clstress
