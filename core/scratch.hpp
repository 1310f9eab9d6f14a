// Temporary folders.
#pragma once

#include <filesystem>

#include "core/descriptor.hpp"

namespace clstress {

// A private folder under TMPDIR, removed with this object. It is locked while in use, so one that
// `kill -9` left behind is recognised, and removed when the next is made.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace clstress
