#include "store/shard_name.hpp"

#include "core/json.hpp"
#include "core/log.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

fs::path name_file_of(const ShardFiles& shard) { return shard.folder / "name.json"; }

}  // namespace

std::optional<ShardName> read_shard_name(const ShardFiles& shard) {
  const fs::path file = name_file_of(shard);
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return std::nullopt;
  try {
    const Json json = parse_json(read_file(file, 16 << 20), file.string());
    ShardName name{json.at("target").get<std::string>(), {}};
    read_key(json, "shared_ids", name.shared_ids);
    return name;
  } catch (const std::exception& error) {
    log::warning("{} is damaged, and is passed over: {}", file.string(), json_error_text(error));
    return std::nullopt;
  }
}

void write_shard_name(const ShardFiles& shard, const std::optional<ShardName>& name) {
  if (!name) {
    fs::remove(name_file_of(shard));
    return;
  }
  const Json json{{"target", name->target}, {"shared_ids", name->shared_ids}};
  replace_file(name_file_of(shard), json_text(json) + "\n", Durability::cached);
}

void rename_in(Event& event, const ShardName& name) {
  const auto replace_id = [&](std::string& id) {
    if (name.shared_ids.contains(id))
      id = hex_hash_of(name.target + "\n" + id).substr(0, id.size());
  };
  if (auto* began = std::get_if<Began>(&event)) {
    if (began->target) began->target->name = name.target;
  } else if (auto* record = std::get_if<Recorded>(&event)) {
    record->finding.target.name = name.target;
    replace_id(record->finding.id);
  } else if (auto* link = std::get_if<Linked>(&event)) {
    replace_id(link->finding);
  } else if (auto* comparison = std::get_if<Compared>(&event)) {
    replace_id(comparison->finding);
  } else if (auto* mark = std::get_if<Marked>(&event)) {
    replace_id(mark->finding);
  } else if (auto* replayed = std::get_if<Replayed>(&event)) {
    replace_id(replayed->finding);
  } else if (auto* cure = std::get_if<CureTried>(&event)) {
    replace_id(cure->workaround_of);
    replace_id(cure->finding);
  } else if (auto* point = std::get_if<SweepPoint>(&event)) {
    point->target = name.target;
  }
}

}  // namespace clstress
