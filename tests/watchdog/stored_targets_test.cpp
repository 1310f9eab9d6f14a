// Witnesses, and stored targets that may come from a stranger.
#include <cstdlib>

#include "core/scratch.hpp"
#include "tests/watchdog/jobs.hpp"

namespace clstress::testing {
namespace {

[[noreturn]] void exit_with_whether_witnesses_are_found() {
  setenv("OCL_ICD_VENDORS", "/nonexistent", 1);
  setenv("OCL_ICD_FILENAMES", "libgone.so", 1);
  const bool has_pocl = std::ranges::count(cpu_witnesses(), "pocl", &Target::name) == 1;
  const bool repeats_oclgrind = std::ranges::count(cpu_witnesses(), "oclgrind", &Target::name) != 0;
  _exit(oclgrind_witness() && has_pocl && !repeats_oclgrind ? 0 : 1);
}

TEST(WitnessDevices, AreFoundWhateverTheLoadersVariablesSay) {
  require_available("oclgrind");
  EXPECT_EXIT(exit_with_whether_witnesses_are_found(), ::testing::ExitedWithCode(0), "");
}

TEST(StoredTarget, IsFoundAmongTheListedOnes) {
  for (const Target& stored : {real_target("oclgrind"), real_target("rusticl"),
                               select_targets({.names = {"clang-19-nvptx"}}).front()}) {
    const Target listed = find_listed(stored).value();
    EXPECT_EQ(listed.build_id, stored.build_id) << stored.name;
    EXPECT_TRUE(is_covered_by(stored, listed)) << stored.name;
  }
  EXPECT_FALSE(find_listed(fake_target()));
}

TEST(StoredTarget, HasNothingOfItsOwnLoadedOrRun) {
  const ScratchFolder scratch;
  const std::string mark = scratch.path() / "ran";
  const Target installed = real_target("oclgrind");
  std::vector<Target> changed(3, installed);
  changed[0].wrapper = {"touch", mark};
  changed[1].environment = {{"OCLGRIND_LOG", mark}};
  changed[2].library = fake_icd_path();
  for (const Target& stored : changed) {
    const Target listed = find_listed(stored).value();
    EXPECT_FALSE(is_covered_by(stored, listed));
    EXPECT_TRUE(is_covered_by(listed, installed));
  }
  Target compiler{.name = "clang-19-nvptx",
                  .platform = "clang-19",
                  .kind = TargetKind::offline,
                  .command = {"touch", mark, "{}"}};
  EXPECT_FALSE(is_covered_by(compiler, find_listed(compiler).value()));
  compiler.name = "touch";
  EXPECT_FALSE(find_listed(compiler));
  EXPECT_FALSE(fs::exists(mark));
}

TEST(DeviceDialect, HasTheProfileAndTheSupportForDenormals) {
  EXPECT_TRUE(real_target("pocl3").dialect.float_denormals);
  EXPECT_FALSE(real_target("pocl3").dialect.embedded_profile);
  const Target embedded = fake_target({{"FAKE_ICD_MODE", "embedded"}});
  EXPECT_TRUE(embedded.dialect.embedded_profile);
  EXPECT_FALSE(embedded.dialect.float_denormals);
  EXPECT_EQ(embedded.back_end_depth, Depth::launch);
}

}  // namespace
}  // namespace clstress::testing
