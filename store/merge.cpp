#include "store/merge.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "core/descriptor.hpp"
#include "core/interrupt.hpp"
#include "store/shard_reader.hpp"

namespace clstress {
namespace {

std::uint64_t size_of(const fs::path& file) {
  std::error_code missing;
  const std::uint64_t size = fs::file_size(file, missing);
  return missing ? 0 : size;
}

void copy_file_over(const fs::path& from, const fs::path& to) {
  throw_if_interrupted();
  write_file(to, read_file(from), Durability::cached);
}

void merge_shelf(const Campaign& into, const Campaign& from, Shelf shelf) {
  // Side files go first, as a kernel must never be seen without its own.
  for (const char* extension : {".json", ".cl"}) {
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(from.shelf_folder(shelf), missing)) {
      const fs::path copy = into.shelf_folder(shelf) / entry.path().filename();
      if (entry.path().extension() == extension && !fs::exists(copy)) copy_file_over(entry, copy);
    }
  }
}

double updated_of(const ShardFiles& files) {
  ShardReader reader(files);
  reader.read_status();
  return reader.status().updated;
}

// Two copies of a shard differ only in that one was taken later.
void merge_shard(const ShardFiles& into, const ShardFiles& from) {
  const bool is_later = updated_of(from) > updated_of(into);
  for (const auto part : {&ShardFiles::events, &ShardFiles::sites}) {
    if (size_of((from.*part)()) > size_of((into.*part)()))
      copy_file_over((from.*part)(), (into.*part)());
  }
  if (is_later) copy_file_over(from.status(), into.status());
}

CampaignSettings united(CampaignSettings settings, const CampaignSettings& other) {
  const auto order = [](const Target& target) {
    return std::tie(target.name, target.build_id, target.library);
  };
  settings.targets.insert(settings.targets.end(), other.targets.begin(), other.targets.end());
  std::ranges::sort(settings.targets, {}, order);
  const auto twins = std::ranges::unique(settings.targets, {}, &Target::name);
  settings.targets.erase(twins.begin(), twins.end());
  for (const auto& [name, values] : other.flags) {
    auto& held = settings.flags[name];
    held = std::max(held, values);
  }
  return settings;
}

}  // namespace

void merge_into(Campaign& into, const Campaign& from) {
  into.save(united(into.settings(), from.settings()));
  // Cases come before the events that name them, and again for those that were added meanwhile.
  const auto merge_shelves = [&] {
    for (const Shelf shelf : {Shelf::corpus, Shelf::cases, Shelf::suspects})
      merge_shelf(into, from, shelf);
  };
  merge_shelves();
  for (const ShardFiles& shard : shards_of(from)) {
    merge_shard({into.shards_folder() / shard.folder.filename()}, shard);
  }
  merge_shelves();
}

void flush_to_disk(const Campaign& campaign) {
  const Descriptor folder(open(campaign.folder().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  syncfs(folder.get());
}

}  // namespace clstress
