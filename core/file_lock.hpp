// Lets one process at a time read, change and write back a file.
#pragma once

#include "core/descriptor.hpp"
#include "core/files.hpp"

namespace clstress {

// Waits for, and holds, a lock on FILE.lock, which exists only while it is held. On a file system
// that has no locks it does not wait.
class FileLock {
 public:
  explicit FileLock(const fs::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  fs::path path_;
  Descriptor lock_;
};

}  // namespace clstress
