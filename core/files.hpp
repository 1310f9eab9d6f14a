// Whole files and folders. Every failure is an Error that names the path.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace clstress {

namespace fs = std::filesystem;

// Refuses a file of more than `most_bytes` without reading the rest of it.
std::string read_file(const fs::path& path, std::uint64_t most_bytes = 1ULL << 30);

enum class Durability {
  power_cut,  // Synced to disk before the rename.
  cached,     // Not synced; for files that can be recreated.
};

// Replaces the file atomically, and makes the folders above it. A symbolic link at `path` is itself
// replaced, so this is the one to use inside a folder that may have come from someone else.
void replace_file(const fs::path& path, std::string_view bytes,
                  Durability durability = Durability::power_cut);
// The same, but writes through a symbolic link, a pipe or a device such as /dev/stdout.
void write_file(const fs::path& path, std::string_view bytes,
                Durability durability = Durability::power_cut);

void make_folder(const fs::path& path);

// The folder's entries, sorted; none if it does not exist. Throws if it cannot be read.
std::vector<fs::path> list_folder(const fs::path& folder);
// Every file under the folder, sorted. Links to folders are followed, and each folder is read once.
// Throws for a subfolder that cannot be read, and for a broken link that may have led to a folder.
std::vector<fs::path> files_under(const fs::path& folder);

// The absolute path that a write would go to: even a link to a missing file is followed.
fs::path resolved_path(fs::path path);
// Whether the two paths lead to one file, through any links. The file need not exist yet.
bool is_same_file(const fs::path& one, const fs::path& other);
// Whether `path` leads to `folder` or to something under it, through any symbolic links.
bool is_inside(const fs::path& path, const fs::path& folder);

}  // namespace clstress
