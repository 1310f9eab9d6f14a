// Writes one shard. Every process that writes to a campaign begins a new one, so a line torn by a
// crash is always a file's last.
#pragma once

#include <optional>
#include <span>

#include "core/descriptor.hpp"
#include "store/campaign.hpp"
#include "store/events.hpp"

namespace clstress {

std::string this_host();
std::string this_boot();

class Shard {
 public:
  explicit Shard(const Campaign& campaign, const std::optional<Target>& target = std::nullopt,
                 Depth depth = Depth::binary);
  Shard(const Shard&) = delete;
  Shard& operator=(const Shard&) = delete;
  // Marks the shard as ended, if it can.
  ~Shard();

  const ShardFiles& files() const { return files_; }
  std::string id() const { return files_.folder.filename(); }

  void append(const Event& event, Durability durability = Durability::power_cut);
  void append_sites(std::span<const Site> sites);
  // Puts the finding's cases on disk first, and fills in their ids.
  void record(Recorded record);

  ShardStatus status;
  void save_status(Durability durability = Durability::cached);

  // Does nothing unless the target is a GPU or an accelerator, which can take the machine down.
  void set_in_flight(const InFlight& in_flight);

 private:
  const Campaign& campaign_;
  ShardFiles files_;
  Descriptor events_;  // Locked, which tells others on this machine that the shard is alive.
  Descriptor sites_;
  bool is_risky_ = false;
};

}  // namespace clstress
