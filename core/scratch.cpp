#include "core/scratch.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>
#include <string>

#include "core/files.hpp"
#include "core/units.hpp"

namespace clstress {
namespace {

constexpr std::string_view scratch_prefix = "clstress-scratch-";
// Written after the lock is taken, so an unlocked folder with this file has been abandoned.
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

// Writes one byte, since an empty file fits on a full disk. Sets errno on failure.
bool write_marker(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  return file && write_all(file.get(), "\n");
}

}  // namespace

fs::path temporary_root() {
  const char* chosen = std::getenv("TMPDIR");
  return fs::absolute(chosen != nullptr && *chosen != 0 ? chosen : "/tmp");
}

TemporaryFolderError::TemporaryFolderError(std::string_view cause)
    : Error("cannot use the temporary folder {}: {}; fix that, or set TMPDIR to another folder",
            temporary_root().string(), cause) {}

ScratchFolder::ScratchFolder() {
  const fs::path parent = temporary_root();
  static std::once_flag swept;
  std::call_once(swept, remove_abandoned, parent);

  std::string name = (parent / scratch_prefix).string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw TemporaryFolderError(errno_text());
  path_ = name;
  lock_ = lock_folder(path_, LOCK_EX);
  if (lock_ && !write_marker(path_ / owned_marker)) {
    const std::string cause = errno_text();
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    throw TemporaryFolderError(cause);
  }
}

void ScratchFolder::require_space() const {
  // A compiler that runs out of space deletes its partial files, so some space is free afterwards.
  constexpr std::uint64_t least_free_bytes = 8 << 20;
  const fs::path probe = path_ / ".clstress-probe";
  if (!write_marker(probe)) throw TemporaryFolderError(errno_text());
  unlink(probe.c_str());
  std::error_code unknown;
  const fs::space_info space = fs::space(path_, unknown);
  // A file system with no fixed size reports a capacity of 0.
  if (space.capacity != 0 && space.available < least_free_bytes) {
    throw TemporaryFolderError(
        fmt::format("its disk is full, with {} of space left", size_text(space.available)));
  }
}

bool ScratchFolder::is_noexec() const {
  struct statvfs status{};
  return statvfs(path_.c_str(), &status) == 0 && (status.f_flag & ST_NOEXEC) != 0;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace clstress
