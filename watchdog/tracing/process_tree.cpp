#include "watchdog/tracing/process_tree.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <optional>

#include "core/clock.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "watchdog/tracing/procfs.hpp"

namespace clstress {
namespace {

struct TaskStat {
  char state = 0;
  std::uint64_t disk_faults = 0;
  std::uint64_t own_ticks = 0;
  std::uint64_t children_ticks = 0;
  std::uint64_t resident_pages = 0;
  std::uint64_t stack_start = 0;
};

std::optional<TaskStat> parse_stat(std::string_view text) {
  // The second field is the program's name in brackets, and may hold anything.
  const std::size_t name_end = text.rfind(") ");
  if (name_end == std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> fields = split(text.substr(name_end + 2), ' ');
  if (fields.size() < 26) return std::nullopt;
  // Numbered as in proc(5).
  const auto field = [&](std::size_t number) { return leading_number(fields[number - 3]); };
  return TaskStat{.state = fields[0][0],
                  .disk_faults = field(12),
                  .own_ticks = field(14) + field(15),
                  .children_ticks = field(16) + field(17),
                  .resident_pages = field(24),
                  .stack_start = field(28)};
}

double seconds_of_ticks(std::uint64_t ticks) {
  return static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

double own_cpu_seconds(pid_t process, const TaskStat& stat) {
  clockid_t clock = 0;
  const double exact = clock_getcpuclockid(process, &clock) == 0 ? read_clock(clock) : 0;
  return std::max(exact, seconds_of_ticks(stat.own_ticks));
}

void add_process(TreeUsage& tree, pid_t process) {
  if (std::ranges::count(tree.processes, process) == 0) tree.processes.push_back(process);
}

void add_threads_and_children(TreeUsage& tree, pid_t process) {
  std::error_code ended;
  for (fs::directory_iterator task(fmt::format("/proc/{}/task", process), ended);
       task != fs::directory_iterator(); task.increment(ended)) {
    const auto thread = static_cast<pid_t>(leading_number(task->path().filename().native()));
    const auto stat = parse_stat(read_proc(process, fmt::format("task/{}/stat", thread)));
    if (!stat) continue;
    tree.threads.push_back({process, thread, stat->own_ticks, stat->state == 'R'});
    tree.active |= stat->state == 'R' || stat->state == 'T' || stat->state == 't';
    const std::string children = read_proc(process, fmt::format("task/{}/children", thread));
    for (const std::string_view child : split(children, ' ')) {
      add_process(tree, static_cast<pid_t>(leading_number(child)));
    }
  }
}

}  // namespace

TreeUsage measure_tree(const std::vector<pid_t>& roots) {
  TreeUsage tree;
  for (const pid_t root : roots) add_process(tree, root);
  // Until it execs, a child shares its parent's pages, and its stack starts at the same address. Of
  // the processes with one stack address, only the largest counts.
  std::map<std::uint64_t, std::uint64_t> pages_by_family;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (std::size_t i = 0; i < tree.processes.size(); ++i) {
    const pid_t process = tree.processes[i];
    const auto stat = parse_stat(read_proc(process, "stat"));
    if (!stat) continue;
    tree.cpu_seconds += own_cpu_seconds(process, *stat) + seconds_of_ticks(stat->children_ticks);
    tree.disk_faults += stat->disk_faults;
    std::uint64_t& pages = pages_by_family[stat->stack_start];
    pages = std::max(pages, stat->resident_pages);
    add_threads_and_children(tree, process);
  }
  for (const auto& [family, pages] : pages_by_family) {
    tree.resident_bytes += pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  }
  return tree;
}

}  // namespace clstress
