#include "core/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <random>

#include "core/descriptor.hpp"
#include "core/error.hpp"
#include "core/interrupt.hpp"
#include "core/units.hpp"

namespace clstress {
namespace {

// Renaming over /dev/stdout, a pipe or a symbolic link would replace it, not write to it.
bool is_written_in_place(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  return fs::exists(status) && !fs::is_regular_file(status);
}

// The absolute path that a write would go to: even a link to a missing file is followed.
fs::path resolved(fs::path path) {
  constexpr int most_links = 40;  // As in the kernel.
  std::error_code error;
  path = fs::absolute(path, error);
  for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  // The first pass removes "missing/..", after which the second can follow more links.
  const fs::path canonical = fs::weakly_canonical(fs::weakly_canonical(path, error), error);
  return error ? path.lexically_normal() : canonical;
}

}  // namespace

std::string read_file(const fs::path& path, std::uint64_t most_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  for (;;) {
    const ssize_t count = file ? read(file.get(), buffer.data(), buffer.size()) : -1;
    if (count == 0) return bytes;
    if (count < 0 && errno == EINTR) throw Interrupted();
    if (count < 0) throw Error("cannot read {}: {}", path.string(), errno_text());
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
    if (bytes.size() > most_bytes) {
      throw Error("{} is larger than the limit of {}", path.string(), size_text(most_bytes));
    }
  }
}

void write_file(const fs::path& path, std::string_view bytes, Durability durability) {
  if (path.has_parent_path()) make_folder(path.parent_path());
  const bool in_place = is_written_in_place(path);
  const fs::path draft =
      in_place ? path : path.parent_path() / fmt::format(".{:08x}.tmp", std::random_device()());
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  bool written = file && write_all(file.get(), bytes);
  if (written && !in_place) {
    written = (durability == Durability::cached || fsync(file.get()) == 0) &&
              rename(draft.c_str(), path.c_str()) == 0;
  }
  if (written) return;
  const std::string cause = errno_text();
  if (!in_place) unlink(draft.c_str());
  throw Error("cannot write {}: {}", path.string(), cause);
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw Error("cannot make the folder {}: {}", path.string(), error.message());
}

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return resolved(one) == resolved(other) ||
         fs::equivalent(resolved(one), resolved(other), missing);
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path relative = resolved(path).lexically_relative(resolved(folder));
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace clstress
