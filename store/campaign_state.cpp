#include "store/campaign_state.hpp"

#include <algorithm>

#include "store/timeline.hpp"

namespace clstress {
namespace {

const Target* target_of(const ShardReader& shard) {
  return shard.began() && shard.began()->target ? &*shard.began()->target : nullptr;
}

}  // namespace

CampaignState::CampaignState(const Campaign& campaign) : campaign_(campaign), findings_(campaign) {
  refresh();
}

void CampaignState::refresh() {
  for (const ShardFiles& files : shards_of(campaign_)) refresh(files);
}

void CampaignState::refresh(const ShardFiles& files) {
  ShardReader& shard = shards_.try_emplace(files.folder.filename(), files).first->second;
  for (Event& event : shard.read()) apply(shard, std::move(event));
}

void CampaignState::apply(const ShardReader& shard, Event event) {
  const std::string target = target_of(shard) != nullptr ? target_of(shard)->name : "";
  TargetState& state = targets_[target];
  if (auto* began = std::get_if<Began>(&event)) {
    if (began->at >= state.latest.at) state.latest = std::move(*began);
  } else if (auto* entry = std::get_if<CorpusEntry>(&event)) {
    if (state.entry_ids.insert(entry->id).second) state.entries.push_back(std::move(*entry));
  } else if (const auto* checked = std::get_if<Checked>(&event)) {
    state.checked[checked->id].insert(checked->file);
    if (!checked->signature.empty()) state.failed_files.push_back(*checked);
  } else if (const auto* suspect = std::get_if<Suspected>(&event)) {
    if (state.suspects.try_emplace(suspect->id, *suspect).second) {
      state.suspected_by[suspect->id] = shard.files().folder.filename();
      ++state.samples[{suspect->signature, suspect->valid}];
    }
  } else if (const auto* judged = std::get_if<Judged>(&event)) {
    state.judged.insert(judged->id);
  } else if (auto* record = std::get_if<Recorded>(&event)) {
    // Format 1 kept the hash of the host's name only in the shard.
    if (const std::optional<Began>& origin = shard.began()) {
      record->finding.machine.name_hashes.try_emplace("host", origin->host);
    }
    findings_.add(std::move(*record));
  } else if (const auto* link = std::get_if<Linked>(&event)) {
    findings_.add(*link);
  } else if (const auto* mark = std::get_if<Marked>(&event)) {
    findings_.add(target, *mark);
  } else if (const auto* comparison = std::get_if<Compared>(&event)) {
    findings_.add(*comparison);
  } else if (const auto* replayed = std::get_if<Replayed>(&event)) {
    findings_.add(*replayed);
  } else if (const auto* cure = std::get_if<CureTried>(&event)) {
    findings_.add(*cure);
  } else if (auto* point = std::get_if<SweepPoint>(&event)) {
    add_to_sweep(std::move(*point));
  } else {
    points_[shard.files().folder.filename()].push_back(std::get<TimelinePoint>(event));
  }
}

// A later sweep of the same file on the same target replaces an earlier one.
void CampaignState::add_to_sweep(SweepPoint point) {
  std::vector<SweepPoint>& sweep = sweeps_[{point.file, point.target}];
  if (!sweep.empty() && point.began < sweep.front().began) return;
  if (!sweep.empty() && point.began > sweep.front().began) sweep.clear();
  const auto place = [](const SweepPoint& any) { return std::pair(any.axis, any.value); };
  const auto next = std::ranges::upper_bound(sweep, place(point), {}, place);
  sweep.insert(next, std::move(point));
}

std::vector<Site> CampaignState::read_sites(const Target& target) {
  std::vector<Site> sites;
  for (auto& [id, shard] : shards_) {
    const Target* own = target_of(shard);
    if (own == nullptr || own->name != target.name || own->build_id != target.build_id) continue;
    std::ranges::copy(shard.read_sites(), std::back_inserter(sites));
  }
  return sites;
}

std::vector<Finding> CampaignState::ranked_findings() {
  std::map<const IndexedFinding*, std::int64_t> hits;
  for (const auto& [id, shard] : shards_) {
    if (target_of(shard) == nullptr) continue;
    const std::string& target = target_of(shard)->name;
    for (const auto& [signature, count] : shard.status().hits) {
      hits[findings_.find(target, signature)] += static_cast<std::int64_t>(count);
    }
    for (const auto& [key, count] : shard.status().moved_hits) {
      hits[findings_.find(target, key.first)] -= static_cast<std::int64_t>(count);
      hits[findings_.find_by_id(key.second)] += static_cast<std::int64_t>(count);
    }
  }
  // A file was counted before anything was reduced, so its hit moves with it.
  std::map<const IndexedFinding*, std::set<std::string>> members;
  for (const auto& [name, state] : targets_) {
    for (const Checked& file : state.failed_files) {
      const IndexedFinding* owner = findings_.owner_of_file(name, file);
      if (!members[owner].insert(file.file).second) continue;
      --hits[findings_.find(name, file.signature)];
      ++hits[owner];
    }
  }
  std::vector<Finding> ranked;
  for (const IndexedFinding& indexed : findings_.all()) {
    Finding& finding = ranked.emplace_back(indexed.finding);
    finding.members.assign(members[&indexed].begin(), members[&indexed].end());
    finding.hits =
        std::max<std::uint64_t>(std::max<std::int64_t>(hits[&indexed], 1), finding.members.size());
  }
  rank(ranked);
  return ranked;
}

std::vector<TimelinePoint> CampaignState::timeline(const TimelinePoint& totals) const {
  std::vector<const ShardReader*> shards;
  for (const auto& [id, points] : points_) shards.push_back(&shards_.at(id));
  std::ranges::stable_sort(
      shards, {}, [](const ShardReader* shard) { return shard->began() ? shard->began()->at : 0; });
  std::vector<CommandTimeline> commands;
  for (const ShardReader* shard : shards) {
    commands.push_back({points_.at(shard->files().folder.filename()), shard->status().seconds});
  }
  return joined_timeline(commands, totals);
}

Summary CampaignState::summary() {
  Summary summary{.findings = ranked_findings()};
  std::map<std::string, Tally> tallies;
  for (const auto& [id, shard] : shards_) {
    summary.running |= shard.is_alive();
    summary.seconds += shard.status().seconds;
    summary.tally += shard.status().tally;
    if (const Target* target = target_of(shard)) tallies[target->name] += shard.status().tally;
  }
  std::unordered_set<std::string_view> entries;
  for (const auto& [name, state] : targets_) {
    if (!state.latest.target) continue;
    const Target& target = *state.latest.target;
    std::unordered_set<Site>& sites = sites_[{name, target.build_id}];
    for (const Site site : read_sites(target)) sites.insert(site);
    summary.targets.push_back(
        {target, state.latest.depth, tallies[name], state.entries.size(), sites.size()});
    summary.coverage += sites.size();
    entries.insert(state.entry_ids.begin(), state.entry_ids.end());
  }
  summary.corpus = entries.size();
  for (const auto& [key, sweep] : sweeps_)
    std::ranges::copy(sweep, std::back_inserter(summary.sweep));
  summary.timeline = timeline(totals_of(summary));
  return summary;
}

}  // namespace clstress
