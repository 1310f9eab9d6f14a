// What discovery says of each real driver and compiler, and that the doctor passes it.
#include <gmock/gmock.h>

#include "core/release.hpp"
#include "core/text.hpp"
#include "tests/support/paths.hpp"
#include "watchdog/doctor.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress::testing {
namespace {

struct KnownTarget {
  std::string driver;  // Empty for an offline compiler.
  std::string name;
  int newest_version = 0;
  Depth back_end_depth = Depth::build;
};

class RealTarget : public ::testing::TestWithParam<KnownTarget> {};

TEST_P(RealTarget, IsDescribedAndHealthy) {
  const KnownTarget& known = GetParam();
  if (known.driver.empty()) require_available(contains(known.name, "r600") ? "r600" : known.name);
  const Target target =
      select_targets({.names = {known.driver.empty() ? known.name : driver_path(known.driver)}})
          .front();
  EXPECT_EQ(target.name, known.name);
  EXPECT_NE(release_of(target).version, "");
  EXPECT_EQ(target.dialect.versions.back(), known.newest_version);
  EXPECT_EQ(target.back_end_depth, known.back_end_depth);

  const std::vector<HealthCheck> checks = check_target(target, Depth::launch, {}, true);
  EXPECT_EQ(checks.back().check, known.driver.empty() ? "built-ins" : "launch");
  for (const HealthCheck& check : checks) EXPECT_TRUE(check.ok) << check.detail;

  const Outcome newest =
      Watchdog(target).run({.test = {"kernel void k(global int* out) { *out = 1; }",
                                     with_language_version("", known.newest_version)},
                            .depth = Depth::build});
  EXPECT_EQ(newest.verdict, Verdict::success) << newest.log;
}

INSTANTIATE_TEST_SUITE_P(
    Installed, RealTarget,
    ::testing::Values(KnownTarget{"pocl3", "pocl", 300, Depth::launch},
                      KnownTarget{"pocl7", "pocl", 300, Depth::launch},
                      KnownTarget{"intelcpu", "intel-cpu", 300},
                      KnownTarget{"rusticl", "rusticl-llvmpipe", 300, Depth::launch},
                      KnownTarget{"clover", "clover-llvmpipe", 110, Depth::launch},
                      KnownTarget{"oclgrind", "oclgrind", 120}, KnownTarget{"", "ocloc", 300},
                      KnownTarget{"", "clang-19-amdgcn", 300},
                      KnownTarget{"", "clang-19-nvptx", 300},
                      KnownTarget{"", "clang-19-r600-cedar", 120}),
    [](const auto& row) {
      return row.param.driver.empty() ? replace_all(row.param.name, "-", "_") : row.param.driver;
    });

}  // namespace
}  // namespace clstress::testing
