// Temporary folders.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/descriptor.hpp"
#include "core/error.hpp"

namespace clstress {

// TMPDIR, or /tmp.
std::filesystem::path temporary_root();

// The temporary root is missing, read-only, full or mounted noexec.
class TemporaryFolderError : public Error {
 public:
  explicit TemporaryFolderError(std::string_view cause);
};

// A private folder under the temporary root, removed with this object. It is locked while in use,
// so a later process can recognise and remove one that `kill -9` left behind.
class ScratchFolder {
 public:
  ScratchFolder();  // Throws TemporaryFolderError.
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

  // Throws TemporaryFolderError unless a file can be written here and 8 MiB are free.
  void require_space() const;
  bool is_noexec() const;

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace clstress
