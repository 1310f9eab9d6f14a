// Reaches the files of another process, which may have mounts or a root folder of its own, as in a
// container. There a library's path can name another file than it does for us, or none.
#pragma once

#include <sys/types.h>

#include <string>

#include "core/descriptor.hpp"
#include "watchdog/tracing/procfs.hpp"

namespace clstress {

// A library or program that a process has mapped.
struct MappedFile {
  std::string path;  // Opens it, for as long as the ProcessFiles lives.
  std::string key;   // The same in every process that maps this build from this place.
};

// It stays usable after the process has ended.
class ProcessFiles {
 public:
  explicit ProcessFiles(pid_t process);

  // The path by which the process itself knows one that /proc shows.
  std::string own_path(const std::string& shown) const;
  // A path that opens, for us, the file that /proc shows.
  std::string our_path(const std::string& shown) const;
  MappedFile file_of(const Mapping& mapping) const;
  // A path to the process's root folder.
  std::string root() const;

 private:
  bool is_under_root(const std::string& shown) const;

  Descriptor mounts_;  // Keeps them mounted.
  Descriptor root_;
  std::string shown_root_;  // With no slash at the end, so it is empty unless there is a chroot.
};

}  // namespace clstress
