#include "oracles/witnesses.hpp"

#include <algorithm>

#include "core/log.hpp"
#include "watchdog/targets.hpp"

namespace clstress::oracles {
namespace {

bool is_same_device(const Target& a, const Target& b) {
  return std::tie(a.library, a.platform_index, a.device_index, a.environment) ==
         std::tie(b.library, b.platform_index, b.device_index, b.environment);
}

}  // namespace

std::optional<Outcome> Peer::run(Job job) {
  since_asked = {};
  const Dialect& dialect = target().dialect;
  if (!dialect.has_version(
          language_version(job.test.options).value_or(dialect.default_version()))) {
    return std::nullopt;
  }
  job.test.route = Route::source;
  try {
    return watchdog.run(job);
  } catch (const Error& error) {
    log::debug("no second opinion from {}: {}", target().name, error.what());
    return std::nullopt;
  }
}

Peer& Witnesses::peer_for(const Target& target) {
  const auto known = std::ranges::find_if(
      peers_, [&](const Peer& peer) { return is_same_device(peer.target(), target); });
  return known != peers_.end() ? *known : peers_.emplace_back(target);
}

bool Witnesses::are_idle() const {
  constexpr double patience = 20;
  return !peers_.empty() && std::ranges::all_of(peers_, [](const Peer& peer) {
    return peer.since_asked.seconds() > patience;
  });
}

Peer* Witnesses::referee() {
  if (referee_) return *referee_;
  try {
    referee_ = &peer_for(select_targets({.names = {"oclgrind"}}).front());
  } catch (const Error&) {
    referee_ = nullptr;
  }
  return *referee_;
}

Peer* Witnesses::referee_with(std::map<std::string, std::string> variables) {
  if (referee() == nullptr) return nullptr;
  Target changed = referee()->target();
  changed.environment.merge(variables);
  return &peer_for(changed);
}

Peer* Witnesses::strict_referee() {
  return referee_with({{"OCLGRIND_DATA_RACES", "1"}, {"OCLGRIND_UNINITIALIZED", "1"}});
}

Peer* Witnesses::quick_referee() {
  return referee_with({{"OCLGRIND_QUICK", "1"},
                       {"OCLGRIND_GLOBAL_MEM_SIZE", "4000000000"},
                       {"OCLGRIND_LOCAL_MEM_SIZE", "67108864"},
                       {"OCLGRIND_MAX_WGSIZE", "8192"}});
}

Peer* Witnesses::cpu_device() {
  if (cpu_device_) return *cpu_device_;
  cpu_device_ = nullptr;
  try {
    for (const Target& target : select_targets({.names = {"all"}})) {
      if (target.kind != TargetKind::cpu || target.name.starts_with("oclgrind")) continue;
      cpu_device_ = &peer_for(target);
      break;
    }
  } catch (const Error& error) {
    log::debug("no CPU device: {}", error.what());
  }
  return *cpu_device_;
}

std::vector<Peer*> Witnesses::peers(std::span<const Target> targets, const Target& own) {
  std::vector<Peer*> found;
  const auto add = [&](const Target& target) {
    if (target.kind == TargetKind::offline || is_same_device(target, own)) return;
    Peer* peer = &peer_for(target);
    if (std::ranges::count(found, peer) == 0) found.push_back(peer);
  };
  for (const Target& target : targets) add(target);
  if (referee() != nullptr) add(referee()->target());
  return found;
}

}  // namespace clstress::oracles
