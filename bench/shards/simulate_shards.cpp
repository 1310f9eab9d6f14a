// Grows a real campaign into a large one: simulate_shards FOLDER SHARDS
// Each new shard has 10 corpus entries and 500 sites of its own, and each tenth a finding; all are
// variants of the campaign's first.
#include "core/random.hpp"
#include "store/campaign_state.hpp"
#include "store/shard.hpp"

namespace clstress {
namespace {

void simulate(const Campaign& campaign, unsigned shards) {
  CampaignState stored(campaign);
  const Finding model = stored.ranked_findings().at(0);
  const TargetState state = stored.target(model.target.name);
  const CorpusEntry entry = *std::ranges::find(state.entries, true, &CorpusEntry::fertile);
  const TestCase parent = campaign.get_case(CaseFolder::corpus, entry.id).value();
  Random random(1);
  for (unsigned number = 0; number < shards; ++number) {
    Shard shard(campaign, model.target, model.depth);
    for (int i = 0; i < 10; ++i) {
      TestCase variant = parent;
      variant.source += fmt::format("enum {{ variant = {} }};\n", number * 10 + i);
      CorpusEntry admitted = entry;
      admitted.id = campaign.put_case(CaseFolder::corpus, variant);
      admitted.seed = false;
      shard.append(admitted, Durability::cached);
    }
    std::vector<Site> sites(500);
    for (Site& site : sites) site = random.next();
    shard.append_sites(sites);
    shard.status.tally = stored.summary().tally;
    if (number % 10 != 0) continue;
    Finding finding = model;
    finding.signature.message += fmt::format(" {}", number);
    finding.id = finding_id(finding.target.name, finding.signature);
    finding.repro.source += fmt::format("enum {{ variant = {} }};\n", number);
    shard.record({finding});
  }
}

}  // namespace
}  // namespace clstress

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  clstress::simulate(clstress::Campaign::open(words.at(0)), std::stoul(words.at(1)));
} catch (const std::exception& error) {
  std::fprintf(stderr, "simulate_shards: %s\n", error.what());
  return 2;
}
