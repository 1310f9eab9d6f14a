#include "tests/campaigns/night.hpp"

namespace clstress::testing {
namespace {

using InvalidSeed = Night;

TEST_F(InvalidSeed, IsMutatedAlthoughTheDriverRefusesIt) {
  const CliResult result =
      run_clstress({"fuzz", "-o", at("night"), "--seeds", case_path("missing-address-space.cl"),
                    "-t", driver_path("clover"), "--depth", "build", "-m", "expressions", "--runs",
                    "10", "--oracle", "none", "-j", "1", "--no-reduce", "--no-coverage"});
  EXPECT_THAT(result.err, ::testing::HasSubstr("changes address space"));
  EXPECT_EQ(status()["runs"], 10);
  EXPECT_GT(status()["verdicts"]["error"], 5);
}

}  // namespace
}  // namespace clstress::testing
