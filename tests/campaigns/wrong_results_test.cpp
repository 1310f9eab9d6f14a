// How a campaign looks for miscompilations, and tells them apart.
#include "core/case_file.hpp"
#include "fuzzer/generated_programs.hpp"
#include "tests/campaigns/night.hpp"
#include "watchdog/targets.hpp"

namespace clstress::testing {
namespace {

using WrongResults = Night;

TEST_F(WrongResults, TheSweepComesFirstAndKeepsItsPlace) {
  const Words command{"fuzz",          "-o", at("night"),   "--seeds",  at("seeds"),
                      "--no-coverage", "-j", "1",           "-t",       driver_path("oclgrind"),
                      "--runs",        "1",  "--no-reduce", "--record", at("record")};
  run_clstress(command);
  run_clstress(command);
  Parser parser(select_targets({.names = {driver_path("oclgrind")}}).front().dialect);
  const generators::Generator generator(parser);
  std::set<std::string> sources;
  for (const fs::path& file : find_kernels({at("record/programs")}))
    sources.insert(read_file(file));
  EXPECT_EQ(sources, (std::set{generator.sweep_program(0)->test().source,
                               generator.sweep_program(1)->test().source}));
}

TEST(AvoidList, HoldsWhatEachReducedMiscompilationNeeds) {
  const auto reduced = [](const std::string& construct) {
    return IndexedFinding{{.signature = {.failure = Failure::wrong_code, .constructs = {construct}},
                           .reduced = true}};
  };
  const IndexedFinding builtin = reduced("rhadd");
  const IndexedFinding loop = reduced("loop");
  IndexedFinding unreduced = builtin;
  unreduced.finding.reduced = false;
  const std::array<const IndexedFinding*, 3> findings{&builtin, &loop, &unreduced};
  EXPECT_EQ(avoid_list_of(findings), generators::AvoidList(1, {"rhadd"}));
}

}  // namespace
}  // namespace clstress::testing
