// Merging keeps the good copy, and rewriting a finding's folder keeps people's edits.
#include <gmock/gmock.h>

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/scratch.hpp"
#include "store/events.hpp"
#include "store/finding_folder.hpp"
#include "store/known_file.hpp"
#include "store/merge.hpp"

namespace clstress {
namespace {

class NoLoss : public ::testing::Test {
 protected:
  fs::path at(const std::string& name) const { return folder_.path() / name; }
  void put(const std::string& name, const std::string& bytes) const {
    write_file(at(name), bytes, Durability::cached);
  }

  Finding finding(const std::string& id) const {
    return {.id = id, .repro = {.source = "long"}, .mark = Mark::known, .dir = at(id)};
  }

 private:
  ScratchFolder folder_;
};

TEST_F(NoLoss, MergePrefersGoodCopiesInEitherOrder) {
  const TestCase test{.source = "kernel void k() {}"};
  const std::string kernel = "/corpus/" + case_id(test) + ".cl";
  const auto line = [](const char* id) { return event_text(Judged{id}); };
  const std::string status = status_text({.updated = 5});
  for (const std::string name : {"a", "b"}) {
    put(name + "/campaign.json", R"({"format": 1})");
    write_case(at(name + kernel), test, Durability::cached);
  }
  put("a" + kernel, "kernel void k() {} and damage");
  put("a/shards/s/events.jsonl", line("1") + std::string(500, '?') + "\n" + line("3") + line("4"));
  put("b/shards/s/events.jsonl", line("1") + line("2") + "?\n");
  put("a/shards/s/status.json", status + "damage");
  put("b/shards/s/status.json", status);
  put("a/shards/s/sites.bin", "11111111" + std::string(20, '\0'));
  put("b/shards/s/sites.bin", "1111111122222222");

  const std::vector<std::vector<std::string>> orders{
      {"ab", "a", "b"}, {"ba", "b", "a"}, {"a", "b"}};
  for (const std::vector<std::string>& names : orders) {
    Campaign into = Campaign::open_or_begin(at(names[0]));
    for (std::size_t i = 1; i < names.size(); ++i) merge_into(into, Campaign::open(at(names[i])));
    EXPECT_EQ(read_case(at(names[0] + kernel)), test);
    const ShardFiles shard = shards_of(into).at(0);
    EXPECT_EQ(read_file(shard.events()), line("1") + line("2") + line("3") + line("4"));
    EXPECT_EQ(read_file(shard.status()), status);
    EXPECT_EQ(read_file(shard.sites()), "1111111122222222");
  }
}

TEST_F(NoLoss, AFindingsFolderKeepsEditsAndUpdatesTheRest) {
  Finding found = finding("aa");
  write_finding_folder(found, "report 1", "program 1");
  put("aa/repro.cl", "edited");
  put("aa/report.md", "edited");
  put("aa/finding.json", "edited");
  write_finding_folder(found, "report 1", "program 1");
  EXPECT_FALSE(fs::exists(at("aa/report.md.new")));
  EXPECT_EQ(read_file(at("aa/finding.json.old")), "edited");

  found.repro = {.source = "short", .options = "-w"};
  write_finding_folder(found, "report 2", "program 2");
  EXPECT_EQ(read_case(at("aa/repro.cl")), (TestCase{.source = "edited", .depth = found.depth}));
  EXPECT_EQ(read_file(at("aa/repro.cl.new")), "short");
  EXPECT_EQ(read_file(at("aa/report.md")), "edited");
  EXPECT_EQ(read_file(at("aa/report.md.new")), "report 2");
  EXPECT_EQ(read_file(at("aa/repro.c")), "program 2");

  Finding merged = finding("bb");
  merged.aliases = {"aa", "cc"};
  write_finding_folder(finding("cc"), "report", "program");
  write_finding_folder(merged, "report", "program");
  EXPECT_EQ(read_file(at("aa/report.md")), "edited");
  EXPECT_EQ(fs::read_symlink(at("cc")), "bb");
}

TEST_F(NoLoss, AFolderOfTheFirstReleaseKeepsItsOldFiles) {
  for (const char* name : {"aa/repro.c", "aa/finding.json", "aa/report.md"}) put(name, "earlier");
  fs::last_write_time(at("aa/report.md"), fs::file_time_type::clock::now() + std::chrono::hours(1));
  write_finding_folder(finding("aa"), "report", "program");
  EXPECT_EQ(read_file(at("aa/report.md")), "earlier");
  EXPECT_EQ(read_file(at("aa/repro.c")), "program");
  EXPECT_EQ(read_file(at("aa/repro.c.old")), "earlier");
}

TEST_F(NoLoss, ALinkInAFindingsFolderIsNeitherWrittenNorReadThrough) {
  put("private", "secret");
  write_finding_folder(finding("aa"), "report", "program");
  for (const char* name : {"aa/repro.cl", "aa/report.md"}) {
    fs::remove(at(name));
    fs::create_symlink(at("private"), at(name));
  }
  write_finding_folder(finding("aa"), "report 2", "program");
  EXPECT_EQ(read_file(at("private")), "secret");
  EXPECT_THROW(read_finding_folder(at("aa")), Error);
}

TEST_F(NoLoss, TheKnownFileKeepsKeysThatPeopleAdded) {
  update_known_file(at("known.json"), {finding("aa"), finding("bb")});
  Json json = Json::parse(read_file(at("known.json")));
  json["owner"] = json["findings"][0]["note"] = json["findings"][1]["note"] = "ours";
  put("known.json", "\xef\xbb\xbf" + json.dump());
  Finding ignored = finding("aa");
  ignored.mark = Mark::ignored;
  update_known_file(at("known.json"), {ignored});
  json["findings"][0]["mark"] = "ignored";
  EXPECT_EQ(Json::parse(read_file(at("known.json"))), json);
}

}  // namespace
}  // namespace clstress
