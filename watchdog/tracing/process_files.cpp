#include "watchdog/tracing/process_files.hpp"

#include <fcntl.h>

#include <fmt/core.h>

#include "core/files.hpp"
#include "watchdog/file_stamp.hpp"

namespace clstress {

ProcessFiles::ProcessFiles(pid_t process)
    : mounts_(open(fmt::format("/proc/{}/ns/mnt", process).c_str(), O_RDONLY | O_CLOEXEC)),
      root_(open(fmt::format("/proc/{}/root", process).c_str(), O_PATH | O_CLOEXEC)) {
  std::error_code ended;
  shown_root_ = fs::read_symlink(root(), ended);
  if (shown_root_ == "/") shown_root_.clear();
}

std::string ProcessFiles::root() const { return fmt::format("/proc/self/fd/{}", root_.get()); }

// What a process mapped before it called chroot is not.
bool ProcessFiles::is_under_root(const std::string& shown) const {
  return root_ && shown.starts_with(shown_root_ + "/");
}

std::string ProcessFiles::own_path(const std::string& shown) const {
  return is_under_root(shown) ? shown.substr(shown_root_.size()) : shown;
}

// /proc shows paths without symbolic links, so none can lead back into our own root.
std::string ProcessFiles::our_path(const std::string& shown) const {
  return is_under_root(shown) ? root() + own_path(shown) : shown;
}

// Two images of one system can agree in path and inode, and each mount has a new device number.
MappedFile ProcessFiles::file_of(const Mapping& mapping) const {
  const std::string path = our_path(mapping.path);
  return {path, fmt::format("{} {} {}", mapping.path, mapping.inode, file_stamp(path))};
}

}  // namespace clstress
