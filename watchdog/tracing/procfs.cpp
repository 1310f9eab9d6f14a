#include "watchdog/tracing/procfs.hpp"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

#include "core/descriptor.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

std::string_view take_field(std::string_view& line, char separator) {
  const std::string_view field = line.substr(0, line.find(separator));
  line.remove_prefix(std::min(line.size(), field.size() + 1));
  return field;
}

Mapping parse_mapping(std::string_view line) {
  Mapping mapping;
  mapping.begin = leading_number(take_field(line, '-'), 16);
  mapping.end = leading_number(take_field(line, ' '), 16);
  const std::string_view permissions = take_field(line, ' ');
  mapping.writable = contains(permissions, "w");
  mapping.executable = contains(permissions, "x");
  mapping.shared = contains(permissions, "s");
  mapping.file_offset = leading_number(take_field(line, ' '), 16);
  take_field(line, ' ');  // The device.
  mapping.inode = leading_number(take_field(line, ' '));
  mapping.path = trim(line);
  return mapping;
}

std::string status_text(pid_t pid, std::string_view name) {
  const std::string status = read_proc(pid, "status");
  const std::string label = fmt::format("\n{}:\t", name);
  const std::size_t at = status.find(label);
  if (at == std::string::npos) return {};
  const std::size_t begin = at + label.size();
  return status.substr(begin, status.find('\n', begin) - begin);
}

}  // namespace

std::string read_proc(pid_t pid, std::string_view name) {
  const Descriptor file(open(fmt::format("/proc/{}/{}", pid, name).c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 1 << 14> buffer;
  for (ssize_t count = 0; (count = read(file.get(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return text;
}

pid_t status_field(pid_t pid, std::string_view name) {
  return static_cast<pid_t>(leading_number(status_text(pid, name)));
}

std::vector<pid_t> namespace_ids(pid_t pid) {
  std::vector<pid_t> ids{pid};
  const std::string text = status_text(pid, "NSpid");
  const std::vector<std::string_view> fields = split(text, '\t');
  for (std::size_t i = 1; i < fields.size(); ++i) {
    ids.push_back(static_cast<pid_t>(leading_number(fields[i])));
  }
  return ids;
}

bool is_stopped(pid_t pid) { return status_text(pid, "State").starts_with('T'); }

std::uint64_t leading_number(std::string_view text, int base) {
  if (base == 16 && text.starts_with("0x")) text.remove_prefix(2);
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number;
}

std::vector<Mapping> read_mappings(pid_t pid) {
  const std::string text = read_proc(pid, "maps");
  std::vector<Mapping> mappings;
  for (const std::string_view line : split(text, '\n')) mappings.push_back(parse_mapping(line));
  return mappings;
}

const Mapping* find_mapping(const std::vector<Mapping>& mappings, std::uint64_t address) {
  const auto found = std::ranges::upper_bound(mappings, address, {}, &Mapping::end);
  return found != mappings.end() && found->begin <= address ? &*found : nullptr;
}

ThreadPosition position_of(pid_t thread) {
  // The system call's number (or -1) and arguments, then the two registers.
  const std::string text = read_proc(thread, "syscall");
  const std::vector<std::string_view> fields = split(text, ' ');
  if (fields.size() < 3) return {};
  return {.pc = leading_number(fields.back(), 16),
          .sp = leading_number(fields[fields.size() - 2], 16),
          .exiting = leading_number(fields.front()) == SYS_exit_group};
}

}  // namespace clstress
