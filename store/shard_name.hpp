// The name that `merge` has given to a shard's target. The shard's log is never rewritten, so that
// it can be merged again; its events are renamed as they are read.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "store/campaign.hpp"
#include "store/events.hpp"

namespace clstress {

struct ShardName {
  std::string target;
  // Ids that a finding of another target has too. Here they are replaced.
  std::set<std::string> shared_ids;
};

// Nothing if the shard has none, or if it is damaged.
std::optional<ShardName> read_shard_name(const ShardFiles& shard);
void write_shard_name(const ShardFiles& shard, const std::optional<ShardName>& name);

void rename_in(Event& event, const ShardName& name);

}  // namespace clstress
