#include "store/shard_state.hpp"

#include "core/text.hpp"

namespace clstress {

ShardState::ShardState(const Campaign& campaign, const Target& target, Depth depth)
    : campaign_(campaign), target_(target), shard_(campaign, target, depth), stored_(campaign) {}

std::vector<const IndexedFinding*> ShardState::findings() {
  std::vector<const IndexedFinding*> own;
  for (const IndexedFinding& indexed : stored_.findings().all()) {
    if (indexed.finding.target.name == target_.name) own.push_back(&indexed);
  }
  return own;
}

const IndexedFinding* ShardState::finding_with(const Signature& signature) {
  return stored_.findings().find(target_.name, signature);
}

const Marked* ShardState::mark_of(const Signature& signature) {
  return stored_.findings().mark_of(target_.name, signature);
}

bool ShardState::knows(const Signature& signature) {
  return finding_with(signature) != nullptr || mark_of(signature) != nullptr;
}

void ShardState::append(const Event& event, Durability durability) {
  shard_.append(event, durability);
  stored_.refresh(shard_.files());
}

void ShardState::record(const Finding& finding, unsigned revision, unsigned reductions) {
  shard_.record(finding, revision, reductions);
  stored_.refresh(shard_.files());
}

void ShardState::refresh() {
  shard_.save_status();
  stored_.refresh();
}

void ShardState::refresh_if_due() {
  refreshing_.run_if_due([this] { refresh(); });
}

bool ShardState::owns(const std::string& key) const {
  const std::uint64_t own = hash_of(key + shard_.id());
  return std::ranges::none_of(stored_.shards(), [&](const auto& entry) {
    const auto& [id, other] = entry;
    return other.is_alive() && other.began()->target &&
           other.began()->target->name == target_.name && hash_of(key + id) > own;
  });
}

}  // namespace clstress
