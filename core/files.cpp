#include "core/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <deque>
#include <random>
#include <set>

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

Descriptor open_to_write(const fs::path& path) {
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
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

void replace_file(const fs::path& path, std::string_view bytes, Durability durability) {
  if (path.has_parent_path()) make_folder(path.parent_path());
  const fs::path draft = path.parent_path() / fmt::format(".{:08x}.tmp", std::random_device()());
  const Descriptor file = open_to_write(draft);
  if (file && write_all(file.get(), bytes) &&
      (durability == Durability::cached || fsync(file.get()) == 0) &&
      rename(draft.c_str(), path.c_str()) == 0) {
    return;
  }
  const std::string cause = errno_text();
  unlink(draft.c_str());
  throw Error("cannot write {}: {}", path.string(), cause);
}

void write_file(const fs::path& path, std::string_view bytes, Durability durability) {
  if (!is_written_in_place(path)) return replace_file(path, bytes, durability);
  const Descriptor file = open_to_write(path);
  if (!file || !write_all(file.get(), bytes)) {
    throw Error("cannot write {}: {}", path.string(), errno_text());
  }
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw Error("cannot make the folder {}: {}", path.string(), error.message());
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::error_code ignored;
  if (error && (error != std::errc::no_such_file_or_directory || fs::is_symlink(folder, ignored))) {
    throw Error("cannot read the folder {}: {}", folder.string(), error.message());
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::set<fs::path> visited;
  // Links are visited last, so that a folder with two names is listed under its real one.
  for (std::deque<fs::path> waiting{folder}; !waiting.empty();) {
    const fs::path next = waiting.front();
    waiting.pop_front();
    if (!visited.insert(resolved_path(next)).second) continue;
    for (fs::path& entry : list_folder(next)) {
      if (entry.filename() == "lost+found") continue;
      std::error_code error;
      const fs::file_status status = fs::status(entry, error);
      const bool is_broken_link = !fs::exists(status) && fs::is_symlink(entry, error);
      if (fs::is_directory(status) || (is_broken_link && !entry.has_extension())) {
        waiting.insert(fs::is_symlink(entry) ? waiting.end() : waiting.begin(), std::move(entry));
      } else if (error && error != std::errc::no_such_file_or_directory) {
        throw Error("cannot read {}: {}", entry.string(), error.message());
      } else {
        files.push_back(std::move(entry));
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

fs::path resolved_path(fs::path path) {
  constexpr int most_links = 40;  // As in Linux.
  std::error_code error;
  path = fs::absolute(path, error);
  for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  // The first pass removes "missing/..", after which the second can follow more links.
  const fs::path canonical = fs::weakly_canonical(fs::weakly_canonical(path, error), error);
  return error ? path.lexically_normal() : canonical;
}

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return resolved_path(one) == resolved_path(other) ||
         fs::equivalent(resolved_path(one), resolved_path(other), missing);
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path relative = resolved_path(path).lexically_relative(resolved_path(folder));
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace clstress
