#include "fuzzer/station.hpp"

#include <bit>

#include "core/text.hpp"

namespace clstress {

Station::Station(const Campaign& its_campaign, const Plan& its_plan, const Seat& its_seat)
    : campaign(its_campaign),
      plan(its_plan),
      seat(its_seat),
      planned(plan.targets[seat.target]),
      target(planned.target),
      shard(campaign, target, planned.depth),
      ledger(campaign) {}

Conditions Station::conditions(Depth depth) const {
  Conditions made{
      .depth = depth, .limits = plan.limits, .deadline = plan.deadline, .oracles = plan.oracles};
  for (const PlannedTarget& peer : plan.targets) made.peers.push_back(peer.target);
  return made;
}

void Station::append(const Event& event, Durability durability) {
  shard.append(event, durability);
  ledger.refresh(shard.files());
}

void Station::record(const Finding& finding, unsigned revision) {
  shard.record(finding, revision);
  ledger.refresh(shard.files());
}

void Station::keep_up(bool now) {
  const auto refresh = [this] {
    shard.save_status();
    ledger.refresh();
  };
  now ? refreshing_.run(refresh) : refreshing_.run_if_due(refresh);
}

bool Station::knows(const Signature& signature) {
  return ledger.findings().find(target.name, signature) != nullptr ||
         ledger.findings().mark_of(target.name, signature) != nullptr;
}

bool Station::wants_sample(const Signature& signature, bool valid) {
  constexpr unsigned usual_samples = 3;
  const auto counted = state().samples.find({signature, valid});
  const unsigned samples = counted != state().samples.end() ? counted->second : 0;
  if (const IndexedFinding* known = ledger.findings().find(target.name, signature)) {
    // Valid code makes a better report of the same bug.
    const Finding& finding = known->finding;
    return valid && !finding.valid && finding.mark == Mark::none && samples < usual_samples;
  }
  // Those so far may have been dismissed, as a build that is only slow is.
  return samples < usual_samples || std::has_single_bit(shard.status.hits[signature]);
}

void Station::suspect(const TestCase& test, const Outcome& outcome, Depth depth, bool valid,
                      std::vector<TestCase> prelude) {
  if (!wants_sample(outcome.signature, valid) || state().suspects.contains(case_id(test))) return;
  const std::string id = campaign.put_case(Shelf::cases, test);
  append(Suspected{id, outcome.signature, *outcome.kind, depth, valid});
  sightings[id] = {.prelude = std::move(prelude)};
}

bool Station::owns(const std::string& key) const {
  const std::uint64_t own = hash_of(key + shard.id());
  return std::ranges::none_of(ledger.shards(), [&](const auto& entry) {
    const auto& [id, other] = entry;
    return other.is_alive() && other.began()->target &&
           other.began()->target->name == target.name && hash_of(key + id) > own;
  });
}

}  // namespace clstress
