#include "store/generated_files.hpp"

#include <algorithm>

#include "core/json.hpp"
#include "core/log.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

constexpr const char* list_name = ".generated.json";

fs::path unused_backup_name(const fs::path& file) {
  fs::path backup = file.string() + ".old";
  for (int number = 2; fs::exists(fs::symlink_status(backup)); ++number) {
    backup = fmt::format("{}.old{}", file.string(), number);
  }
  return backup;
}

}  // namespace

GeneratedFiles::GeneratedFiles(fs::path folder, const std::string& last_written)
    : folder_(std::move(folder)),
      lock_(folder_ / list_name),
      last_written_(folder_ / last_written) {
  if (!fs::is_regular_file(folder_ / list_name)) return;
  try {
    parse_json(read_file(folder_ / list_name), list_name).get_to(hashes_);
  } catch (const std::exception&) {
    hashes_.clear();
  }
}

bool GeneratedFiles::holds(const std::string& name, const std::string& bytes) const {
  const fs::path file = folder_ / name;
  return fs::is_regular_file(file) && fs::file_size(file) == bytes.size() &&
         read_file(file) == bytes;
}

GeneratedFiles::State GeneratedFiles::state_of(const std::string& name) const {
  const fs::path file = folder_ / name;
  // A power cut can leave a file empty.
  if (!fs::exists(file) || holds(name, "")) return State::generated;
  if (!fs::is_regular_file(file)) return State::edited;
  if (const auto listed = hashes_.find(name); listed != hashes_.end()) {
    return std::ranges::count(listed->second, hex_hash_of(read_file(file))) != 0 ? State::generated
                                                                                 : State::edited;
  }
  const bool is_newer =
      fs::exists(last_written_) && fs::last_write_time(file) > fs::last_write_time(last_written_);
  return is_newer ? State::edited : State::unknown;
}

// The list is written before the file and keeps earlier hashes, so a kill between the two writes
// does not make the file look edited.
bool GeneratedFiles::add_to_list(const std::string& name, const std::string& bytes) {
  constexpr std::size_t most_hashes = 4;
  std::vector<std::string>& hashes = hashes_[name];
  const std::string hash = hex_hash_of(bytes);
  if (!hashes.empty() && hashes.back() == hash) return false;
  if (hashes.size() >= most_hashes) hashes.erase(hashes.begin());
  hashes.push_back(hash);
  replace_file(folder_ / list_name, json_text(hashes_) + "\n", Durability::cached);
  return true;
}

void GeneratedFiles::update(const std::map<std::string, std::string>& files) {
  const auto edited = std::ranges::find_if(files, [&](const auto& file) {
    return !holds(file.first, file.second) && state_of(file.first) == State::edited;
  });
  for (const auto& [name, bytes] : files) {
    if (edited == files.end() || holds(name, bytes) || !fs::exists(folder_ / name)) {
      replace(name, bytes);
    } else if (add_to_list(name, bytes)) {
      replace_file(folder_ / (name + ".new"), bytes, Durability::cached);
      log::info("{} has been edited, and is kept; the current {} is {}.new beside it",
                (folder_ / edited->first).string(), name, name);
    }
  }
}

void GeneratedFiles::replace(const std::string& name, const std::string& bytes) {
  const fs::path file = folder_ / name;
  const bool is_current = holds(name, bytes);
  if (const State state = is_current ? State::generated : state_of(name);
      state != State::generated) {
    const fs::path backup = unused_backup_name(file);
    fs::rename(file, backup);
    if (state == State::edited) {
      log::info("{} has been edited; the edit is kept as {}", file.string(), backup.string());
    }
  }
  add_to_list(name, bytes);
  if (!is_current) replace_file(file, bytes, Durability::cached);
}

void GeneratedFiles::remove(const std::vector<std::string>& names) {
  std::error_code ignored;
  for (const std::string& name : names) {
    if (state_of(name) != State::edited) fs::remove(folder_ / name, ignored);
  }
  fs::remove(folder_ / list_name, ignored);
}

}  // namespace clstress
