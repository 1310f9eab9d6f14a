#include "store/merged_names.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "core/log.hpp"
#include "core/release.hpp"
#include "core/target_settings.hpp"
#include "store/shard_name.hpp"

namespace clstress {
namespace {

// One target of one campaign. An update of its driver within the campaign does not split it.
struct TargetShards {
  std::string first_name;  // Before any merge.
  Target latest;
  std::string latest_shard;
  std::map<std::string, std::string> releases;  // By shard.
};

// Damage is reported when the log is copied.
std::optional<Event> event_in(const std::string& line) {
  try {
    return parse_event(line);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::optional<Target> target_in_log(const ShardFiles& shard) {
  std::string line;
  if (fs::is_regular_file(shard.events())) std::getline(std::ifstream(shard.events()), line);
  const std::optional<Event> first = event_in(line);
  const Began* began = first ? std::get_if<Began>(&*first) : nullptr;
  return began != nullptr ? began->target : std::nullopt;
}

std::set<std::string> finding_ids_in(const ShardFiles& shard) {
  std::set<std::string> ids;
  std::ifstream events(shard.events());
  for (std::string line; std::getline(events, line);) {
    const std::optional<Event> event = event_in(line);
    if (const auto* record = event ? std::get_if<Recorded>(&*event) : nullptr) {
      ids.insert(record->finding.id);
    }
  }
  return ids;
}

// The shard of a mark names the release of its finding, which may be an old one.
bool has_run_cases(const ShardFiles& shard) {
  try {
    return parse_status(read_file(shard.status())).tally.runs() != 0;
  } catch (const std::exception&) {
    return false;
  }
}

std::string release_key(const Target& target) { return release_text(release_of(target)); }

std::map<std::string, TargetShards> shards_by_target(const Campaign& campaign) {
  std::map<std::string, TargetShards> targets;
  for (const ShardFiles& shard : shards_of(campaign)) {
    std::optional<Target> target = target_in_log(shard);
    if (!target) continue;
    const std::string logged_name = target->name;
    if (const std::optional<ShardName> name = read_shard_name(shard)) target->name = name->target;
    TargetShards& known = targets[target->name];
    if (known.releases.empty()) known.first_name = logged_name;
    if (known.releases.empty() || has_run_cases(shard)) {
      known.latest = *target;
      known.latest_shard = shard.folder.filename();
    }
    known.releases[shard.folder.filename()] = release_key(*target);
  }
  return targets;
}

// A target that is only an earlier state of another one is joined to that.
void add_target(std::vector<TargetShards>& all, TargetShards added) {
  for (TargetShards& known : all) {
    if (added.releases.contains(known.latest_shard) && added.latest_shard != known.latest_shard) {
      std::swap(known, added);
    }
    if (!known.releases.contains(added.latest_shard)) continue;
    known.releases.merge(added.releases);
    return;
  }
  all.push_back(std::move(added));
}

// With what tells it from its namesakes: its back end, its version or both.
std::string qualified_name(const TargetShards& own, const std::vector<TargetShards>& all) {
  const Release release = release_of(own.latest);
  bool by_back_end = false;
  bool by_version = false;
  for (const TargetShards& other : all) {
    if (other.first_name != own.first_name) continue;
    const Release theirs = release_of(other.latest);
    by_back_end |= !same_compiler(release, theirs);
    by_version |= same_compiler(release, theirs) && release.version != theirs.version;
  }
  if (!by_back_end && !by_version) return own.latest.name;
  std::string name = own.first_name;
  const std::string back_end =
      hyphenated(release.back_end.empty() ? release.product : release.back_end);
  if (by_back_end) name = back_end.starts_with(name) ? back_end : name + "-" + back_end;
  return by_version && !release.version.empty() ? name + "-" + release.version : name;
}

}  // namespace

MergedNames::MergedNames(const Campaign& into, const Campaign& from) {
  std::vector<TargetShards> all;
  for (const Campaign* campaign : {&into, &from}) {
    for (auto& [name, target] : shards_by_target(*campaign)) add_target(all, std::move(target));
  }
  std::ranges::sort(all, {}, &TargetShards::latest_shard);
  for (const TargetShards& each : all) {
    Target named = each.latest;
    named.name = qualified_name(each, all);
    if (named.name != each.latest.name) {
      log::info("{} stands for more than one compiler, so {} is now {}", each.first_name,
                release_key(named), named.name);
    }
    // A shard from before a campaign was copied to two machines goes with its own release.
    for (const auto& [shard, release] : each.releases) {
      if (release == release_key(named) || !by_shard_.contains(shard)) by_shard_[shard] = named;
    }
  }
}

CampaignSettings MergedNames::settings_of(const Campaign& campaign) const {
  CampaignSettings settings = campaign.settings();
  const std::map<std::string, TargetShards> own = shards_by_target(campaign);
  for (Target& target : settings.targets) {
    const auto found = own.find(target.name);
    if (found == own.end()) continue;
    const auto named = by_shard_.find(found->second.latest_shard);
    if (named != by_shard_.end()) target.name = named->second.name;
  }
  return settings;
}

void MergedNames::rename_shards(const Campaign& into) const {
  std::vector<std::pair<ShardFiles, const Target*>> renamed;
  for (const ShardFiles& shard : shards_of(into)) {
    const auto named = by_shard_.find(shard.folder.filename());
    const std::optional<Target> logged = target_in_log(shard);
    if (named == by_shard_.end() || !logged) continue;
    if (logged->name == named->second.name) {
      write_shard_name(shard, std::nullopt);
    } else {
      renamed.emplace_back(shard, &named->second);
    }
  }
  // Of the targets that have found one bug under one id, the latest release keeps the id.
  std::ranges::sort(renamed, [](const auto& a, const auto& b) {
    const Release one = release_of(*a.second);
    const Release other = release_of(*b.second);
    return one.version != other.version ? is_older(other, one) : a.second->name < b.second->name;
  });
  std::map<std::string, std::string> owners;                // By id.
  std::map<std::string, std::set<std::string>> shared_ids;  // By name.
  for (const auto& [shard, target] : renamed) {
    for (const std::string& id : finding_ids_in(shard)) {
      if (owners.try_emplace(id, target->name).first->second != target->name) {
        shared_ids[target->name].insert(id);
      }
    }
  }
  for (const auto& [shard, target] : renamed) {
    write_shard_name(shard, ShardName{target->name, shared_ids[target->name]});
  }
}

}  // namespace clstress
