#include "watchdog/supervision/worker_health.hpp"

#include <algorithm>

#include "core/files.hpp"

namespace clstress {

bool may_be_corrupt(const Outcome& outcome, const WorkerProgress& progress) {
  if (!progress.result || outcome.verdict == Verdict::crash) return true;
  if (outcome.reason == Reason::internal || progress.result->guards_damaged) return true;
  return progress.launched && outcome.verdict != Verdict::success;
}

bool has_too_many_files(const fs::path& folder) {
  constexpr std::uint64_t most_bytes = 128 << 20;
  constexpr std::uint64_t block = 4096;
  std::uint64_t bytes = 0;
  std::error_code changed;
  for (fs::recursive_directory_iterator entry(folder, changed);
       entry != fs::recursive_directory_iterator(); entry.increment(changed)) {
    std::error_code no_file;
    const std::uint64_t size = entry->file_size(no_file);
    bytes += block + (no_file ? 0 : size);
  }
  return bytes > most_bytes;
}

bool LeakDetector::has_leaked(const TreeUsage& usage, const Limits& limits) {
  constexpr std::uint64_t most_leaked_memory = 512 << 20;
  // Far below Linux's limit, since every unwind, and every dlopen under coverage, reads them all.
  const std::ptrdiff_t most_memory_maps = is_forked_ ? 1000 : 4000;
  constexpr unsigned jobs_between_counts = 20;
  // What a lingering child uses would be charged to the next job.
  if (usage.processes.size() > own_processes_) return true;
  if (++jobs_ == 1) baseline_memory_ = usage.resident_bytes;
  if (usage.resident_bytes > baseline_memory_ + std::min(most_leaked_memory, limits.memory / 8)) {
    return true;
  }
  return jobs_ % jobs_between_counts == 0 &&
         std::ranges::count(read_proc(worker_, "maps"), '\n') > most_memory_maps;
}

}  // namespace clstress
