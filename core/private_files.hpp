// For files that hold the user's own data.
#pragma once

#include <sys/stat.h>

namespace clstress {

// While it exists, only the owner can read the files and folders that this process makes, and those
// of the processes that it starts.
class PrivateFiles {
 public:
  PrivateFiles() : earlier_(umask(S_IRWXG | S_IRWXO)) {}
  PrivateFiles(const PrivateFiles&) = delete;
  PrivateFiles& operator=(const PrivateFiles&) = delete;
  ~PrivateFiles() { umask(earlier_); }

 private:
  mode_t earlier_;
};

}  // namespace clstress
