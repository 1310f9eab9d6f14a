// Reads /proc. A process that has just ended gives empty results, never errors.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clstress {

// The file /proc/PID/NAME. A thread's id serves as well.
std::string read_proc(pid_t pid, std::string_view name);
// A number from /proc/PID/status, such as "Tgid"; 0 when it is missing.
pid_t status_field(pid_t pid, std::string_view name);
// The ids of a process in each PID namespace that it belongs to, starting with `pid`.
std::vector<pid_t> namespace_ids(pid_t pid);
// By SIGSTOP or job control. A stop under ptrace does not count.
bool is_stopped(pid_t pid);
// The number that `text` starts with; 0 when there is none.
std::uint64_t leading_number(std::string_view text, int base = 10);

struct Mapping {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint64_t file_offset = 0;
  std::uint64_t inode = 0;
  bool writable = false;
  bool executable = false;
  bool shared = false;
  std::string path;  // Empty for anonymous memory; "[vdso]" and the like for the system's own.

  bool is_file() const { return path.starts_with('/') && !path.ends_with(" (deleted)"); }
};

std::vector<Mapping> read_mappings(pid_t pid);
const Mapping* find_mapping(const std::vector<Mapping>& mappings, std::uint64_t address);

// The position of a stopped thread.
struct ThreadPosition {
  std::uint64_t pc = 0;
  std::uint64_t sp = 0;
  bool exiting = false;  // It is in the system call that ends its whole process.
};
ThreadPosition position_of(pid_t thread);

}  // namespace clstress
