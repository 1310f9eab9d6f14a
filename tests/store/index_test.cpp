// Findings as clusters of records: splits, marks, versions and causes that targets share.
#include <gmock/gmock.h>

#include <random>

#include "core/scratch.hpp"
#include "store/finding_index.hpp"
#include "store/shipped_findings.hpp"

namespace clstress {
namespace {

using ::testing::ElementsAre;

const Signature panic{Stage::kernel, Failure::crash, "SIGABRT", "called `Option::unwrap()`"};

Target pocl(const std::string& version) {
  return {.name = "pocl-" + version,
          .platform = "Portable Computing Language",
          .driver_version = version};
}

class Index : public ::testing::Test {
 protected:
  // They are found in the order of their ids.
  Recorded record(const std::string& id, const Features::Names& data, bool reduced = true,
                  const std::string& version = "7.1") const {
    const TestCase test{.source = "kernel void k" + id + "() {}"};
    const std::string stored = campaign_.put_case(CaseFolder::cases, test);
    return {.finding = {.id = id,
                        .target = pocl(version),
                        .signature = panic,
                        .found_at = std::stod(id),
                        .reduced = reduced},
            .original = stored,
            .repro = stored,
            .features = Features{.data = data}};
  }

  // Each finding's id, then its aliases and mark.
  static std::vector<std::string> outline(FindingIndex& index) {
    std::vector<std::string> lines;
    for (const IndexedFinding& indexed : index.all()) {
      std::string& line = lines.emplace_back(indexed.finding.id);
      for (const std::string& alias : indexed.finding.aliases) line += "+" + alias;
      if (indexed.finding.mark != Mark::none) line += " marked";
    }
    return lines;
  }

  FindingIndex empty_index() const { return FindingIndex(campaign_); }

 private:
  ScratchFolder folder_;
  Campaign campaign_ = Campaign::open_or_begin(folder_.path() / "night");
};

TEST_F(Index, SplitsASampleThatReducesToAnotherTriggerAndKeepsBothIds) {
  FindingIndex index = empty_index();
  index.add(record("1", {"a"}));
  index.add("pocl-7.1", Marked{.signature = panic, .mark = Mark::known, .at = 1, .finding = "1"});
  Recorded sample = record("2", {"a", "b"}, false);
  sample.is_sample = true;
  index.add(sample);
  EXPECT_THAT(outline(index), ElementsAre("1 marked"));
  EXPECT_EQ(index.pending_samples().size(), 1U);

  sample.finding.reduced = true;
  sample.features = Features{.data = {"b"}};
  index.add(sample);
  EXPECT_THAT(outline(index), ElementsAre("1 marked", "2"));
  EXPECT_TRUE(index.pending_samples().empty());
  EXPECT_EQ(
      index.owner_of("pocl-7.1", evidence_of_case(panic, Features{.data = {"b", "c"}}))->finding.id,
      "2");
  EXPECT_EQ(index.owner_of("pocl-7.1", evidence_of_case(panic, Features{.data = {"c"}})), nullptr);
}

TEST_F(Index, LetsNoCaseOrOldMarkConnectTwoCausesInAnyOrderOfEvents) {
  std::vector records{record("1", {"a"}), record("2", {"a", "b"}, false), record("3", {"b"}),
                      record("4", {"b"})};
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp,cert-msc32-c)
  for (int round = 0; round < 12; ++round) {
    std::ranges::shuffle(records, random);
    FindingIndex index = empty_index();
    index.add("pocl-7.1", Marked{.signature = panic, .mark = Mark::known, .at = 1});
    for (const Recorded& one : records) index.add(one);
    EXPECT_THAT(outline(index), ElementsAre("1+2 marked", "3+4"));
  }
}

TEST_F(Index, AsksWhetherAWorkaroundCuresALookAlikeAndSplitsItIfNot) {
  FindingIndex index = empty_index();
  Recorded first = record("1", {"a"});
  first.finding.workaround = Workaround{.source = "edited"};
  first.revision = 1;
  index.add(first);
  index.add(record("2", {"a", "b"}));
  EXPECT_THAT(outline(index), ElementsAre("1+2"));
  ASSERT_EQ(index.cure_questions().size(), 1U);
  index.add(CureTried{"1", "2", Cure::does_not_cure});
  EXPECT_THAT(outline(index), ElementsAre("1", "2"));
  EXPECT_TRUE(index.cure_questions().empty());
}

TEST_F(Index, GivesTwoVersionsOneCauseOnlyForOneTrigger) {
  FindingIndex index = empty_index();
  index.add(record("1", {"a"}));
  index.add(record("2", {"a"}, true, "6.0"));
  index.add(record("3", {"b"}, true, "6.0"));
  EXPECT_EQ(index.find_by_id("2")->finding.cause, "1");
  EXPECT_EQ(index.find_by_id("3")->finding.cause, "3");
}

TEST(Versions, GiveTheStartOfTheRunOfBadOnesThatEndsWithTheFindings) {
  const auto since = [](const Presence& others) {
    Finding finding{.target = pocl("7.10")};
    set_first_bad(finding, others);
    return finding.last_good + ".." + finding.first_bad;
  };
  EXPECT_EQ(since({}), "..");
  EXPECT_EQ(since({{"7.9", false}}), "7.9..7.10");
  EXPECT_EQ(since({{"3.1", true}, {"5.0", false}, {"6.0", true}, {"7.9", std::nullopt}}),
            "5.0..6.0");
  EXPECT_EQ(since({{"3.1", true}, {"10.0", false}}), "..3.1");
}

TEST(ShippedFindings, AllHaveAReproducerAndASignature) {
  EXPECT_GE(shipped_findings().size(), 60U);
  for (const Finding& finding : shipped_findings()) {
    EXPECT_FALSE(finding.repro.source.empty()) << finding.known_as;
    EXPECT_FALSE(finding.signature.empty()) << finding.known_as;
  }
}

}  // namespace
}  // namespace clstress
