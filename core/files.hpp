// Whole files, as bytes. Every failure is an Error that names the path.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace clstress {

namespace fs = std::filesystem;

// Refuses a file of more than `most_bytes` without reading the rest of it.
std::string read_file(const fs::path& path, std::uint64_t most_bytes = 1ULL << 30);

enum class Durability {
  power_cut,  // On the disk before it gets its name.
  cached,     // For what can be made again.
};

// A reader sees the old bytes or the new, never a part. Makes the folders above it.
void write_file(const fs::path& path, std::string_view bytes,
                Durability durability = Durability::power_cut);

void make_folder(const fs::path& path);

// Whether the two paths lead to one file, through any links. The file need not exist yet.
bool is_same_file(const fs::path& one, const fs::path& other);
// Whether `path` leads to `folder` or to something under it, through any symbolic links.
bool is_inside(const fs::path& path, const fs::path& folder);

}  // namespace clstress
