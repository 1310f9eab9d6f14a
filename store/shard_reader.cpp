#include "store/shard_reader.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "core/clock.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "store/shard.hpp"
#include "store/shard_name.hpp"

namespace clstress {
namespace {

// Seconds without a new status after which a shard counts as dead. It is far more than the interval
// between saves, or the difference between machines' clocks.
constexpr double longest_silence = 900;

std::string bytes_from(const fs::path& path, std::uint64_t offset) {
  std::ifstream file(path, std::ios::binary);
  std::ostringstream bytes;
  if (file.seekg(static_cast<std::streamoff>(offset))) bytes << file.rdbuf();
  return std::move(bytes).str();
}

}  // namespace

std::vector<Event> ShardReader::read() {
  std::vector<Event> events;
  if (is_finished_) return events;
  // The status comes first: if it says that the shard has ended, no event is still to come.
  const bool was_alive = is_alive_;
  if (began_) is_alive_ = find_alive();
  read_status();
  const std::string text = bytes_from(files_.events(), events_read_);
  const std::string_view whole = std::string_view(text).substr(0, text.rfind('\n') + 1);
  events_read_ += whole.size();
  const std::optional<ShardName> name = whole.empty() ? std::nullopt : read_shard_name(files_);
  for (const std::string_view line : split(whole, '\n')) {
    ++lines_read_;
    try {
      events.push_back(parse_event(line));
      if (name) rename_in(events.back(), *name);
      if (const auto* began = std::get_if<Began>(&events.back())) began_ = *began;
    } catch (const std::exception& error) {
      log::warning("line {} of {} is damaged, and is passed over: {}", lines_read_,
                   files_.events().string(), error.what());
    }
  }
  is_alive_ = began_ && find_alive();
  // A shard on another machine that seems dead may still write again.
  is_finished_ =
      began_ && (status_.ended || (!was_alive && !is_alive_ && began_->host == this_host()));
  return events;
}

void ShardReader::read_status() {
  const std::string text = bytes_from(files_.status(), 0);
  try {
    // It is empty after a power cut that came before its bytes reached the disk.
    if (!text.empty()) status_ = parse_status(text);
  } catch (const std::exception& error) {
    if (lines_read_ != 0) return;
    log::warning("{} is damaged, so its counts are left out: {}", files_.status().string(),
                 error.what());
  }
}

bool ShardReader::find_alive() const {
  static const std::string boot = this_boot();
  static const std::string host = this_host();
  if (status_.ended) return false;
  if (began_->boot != boot) {
    return began_->host != host && unix_now() - status_.updated < longest_silence;
  }
  const Descriptor file(open(files_.events().c_str(), O_RDONLY | O_CLOEXEC));
  return file && flock(file.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

std::vector<Site> ShardReader::read_sites() {
  if (has_all_sites_) return {};
  has_all_sites_ = is_finished_;
  const std::string bytes = bytes_from(files_.sites(), sites_read_ * sizeof(Site));
  std::vector<Site> sites(bytes.size() / sizeof(Site));
  if (!sites.empty()) std::memcpy(sites.data(), bytes.data(), sites.size() * sizeof(Site));
  sites_read_ += sites.size();
  return sites;
}

std::optional<InFlight> ShardReader::lost_in_flight() const {
  if (!began_ || status_.ended || began_->host != this_host() || began_->boot == this_boot() ||
      !fs::exists(files_.in_flight())) {
    return std::nullopt;
  }
  try {
    return parse_in_flight(read_file(files_.in_flight()));
  } catch (const std::exception& error) {
    log::warning("{} is damaged: {}", files_.in_flight().string(), error.what());
    return std::nullopt;
  }
}

}  // namespace clstress
