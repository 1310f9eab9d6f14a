#include "core/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.hpp"
#include "core/interrupt.hpp"

namespace clstress {

FileLock::FileLock(const fs::path& file) : path_(file.string() + ".lock") {
  if (path_.has_parent_path()) make_folder(path_.parent_path());
  // The previous holder removes the lock file, so retry until we have locked the current one.
  for (;;) {
    lock_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
    if (!lock_) throw Error("cannot write {}: {}", path_.string(), errno_text());
    if (flock(lock_.get(), LOCK_EX) != 0) {
      if (errno != EINTR) return;
      throw_if_interrupted();
      continue;
    }
    struct stat locked{};
    struct stat current{};
    if (fstat(lock_.get(), &locked) == 0 && stat(path_.c_str(), &current) == 0 &&
        locked.st_ino == current.st_ino) {
      return;
    }
  }
}

FileLock::~FileLock() { unlink(path_.c_str()); }

}  // namespace clstress
