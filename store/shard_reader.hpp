// Follows one shard as it grows.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "store/campaign.hpp"
#include "store/events.hpp"

namespace clstress {

class ShardReader {
 public:
  explicit ShardReader(ShardFiles files) : files_(std::move(files)) {}

  const ShardFiles& files() const { return files_; }
  const std::optional<Began>& began() const { return began_; }
  const ShardStatus& status() const { return status_; }
  // As of the last read.
  bool is_alive() const { return is_alive_; }

  // Reads the status, and returns the events that are new. A damaged line is skipped with a
  // warning.
  std::vector<Event> read();
  void read_status();
  std::vector<Site> read_sites();
  // What it had in flight, if its machine is this one and has been restarted since.
  std::optional<InFlight> lost_in_flight() const;

 private:
  bool find_alive() const;

  ShardFiles files_;
  std::optional<Began> began_;
  ShardStatus status_;
  bool is_alive_ = true;
  bool is_finished_ = false;
  std::uint64_t events_read_ = 0;
  std::uint64_t lines_read_ = 0;
  std::uint64_t sites_read_ = 0;
  bool has_all_sites_ = false;
};

}  // namespace clstress
