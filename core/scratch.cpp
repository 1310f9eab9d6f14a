#include "core/scratch.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>
#include <string>

#include "core/error.hpp"
#include "core/files.hpp"

namespace clstress {
namespace {

constexpr std::string_view scratch_prefix = "clstress-scratch-";
// Made only once the lock is held, so a folder that has it and is unlocked has lost its owner.
constexpr const char* owned_marker = ".clstress-owned";

Descriptor lock_folder(const fs::path& folder, int how) {
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (lock && flock(lock.get(), how) != 0) lock.close();
  return lock;
}

void remove_abandoned(const fs::path& parent) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
    if (entry.path().filename().string().starts_with(scratch_prefix) &&
        fs::exists(entry.path() / owned_marker, ignored) &&
        lock_folder(entry.path(), LOCK_EX | LOCK_NB)) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

}  // namespace

ScratchFolder::ScratchFolder() {
  const char* chosen = std::getenv("TMPDIR");
  const fs::path parent = fs::absolute(chosen != nullptr && *chosen != 0 ? chosen : "/tmp");
  static std::once_flag swept;
  std::call_once(swept, remove_abandoned, parent);

  std::string name = (parent / scratch_prefix).string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw Error("cannot make a temporary folder in {}: {}; set TMPDIR to a writable folder",
                parent.string(), errno_text());
  }
  path_ = name;
  lock_ = lock_folder(path_, LOCK_EX);
  if (lock_) write_file(path_ / owned_marker, "", Durability::cached);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace clstress
