// Finding and choosing targets, through the command line.
#include <gmock/gmock.h>

#include "core/json.hpp"
#include "tests/support/cli.hpp"
#include "tests/support/fake_icd.hpp"
#include "tests/watchdog/vendors.hpp"

namespace clstress::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

class Selection : public ::testing::Test {
 protected:
  Selection() {
    vendors.add("a.icd", fake_icd_path() + "\n");
    vendors.add("b.icd", driver_path("oclgrind") + "\n");
  }

  CliResult targets(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"targets", "--json"});
    return run_clstress(flags, vendors.environment(variables));
  }

  std::vector<std::string> names(const std::vector<std::string>& flags) const {
    const CliResult result = targets(flags);
    EXPECT_EQ(result.status, 0) << result.err;
    std::vector<std::string> found;
    for (const Json& row : parse_json(result.out, "stdout")) found.push_back(row.at("name"));
    return found;
  }

  Vendors vendors;
  std::map<std::string, std::optional<std::string>> variables;
};

TEST_F(Selection, ListsEveryDeviceWithWhatItsDriverSays) {
  const Json rows = parse_json(targets({}).out, "stdout");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0]["name"], "fake");
  EXPECT_EQ(rows[0]["platform"], "Fake");
  EXPECT_EQ(rows[0]["device"], "Faulty device");
  EXPECT_EQ(rows[0]["version"], "OpenCL 1.2 fake");
  EXPECT_THAT(run_clstress({"targets"}, vendors.environment()).out,
              AllOf(HasSubstr("NAME"), HasSubstr("Faulty device"), HasSubstr("oclgrind")));
}

TEST_F(Selection, TakesNamesAndTheirPartsInAnyCase) {
  EXPECT_THAT(names({"-t", "OCLgrind", "-t", "fak"}), ElementsAre("oclgrind", "fake"));
  EXPECT_THAT(names({"-t", "faulty"}), ElementsAre("fake"));
  EXPECT_THAT(names({"-t", "ALL", "-t", "fake"}), ElementsAre("fake", "oclgrind"));
  expect_refusal(targets({"-t", "radeon"}), "choose from fake, oclgrind");
}

TEST_F(Selection, NumbersTwinsAndRefusesAPartThatFitsBoth) {
  variables["FAKE_ICD_MODE"] = "two-devices";
  EXPECT_THAT(names({}), ElementsAre("fake", "fake-2", "oclgrind"));
  EXPECT_THAT(names({"-t", "fake"}), ElementsAre("fake"));
  EXPECT_THAT(names({"-t", "fake-2"}), ElementsAre("fake-2"));
  expect_refusal(targets({"-t", "fak"}), "could be fake, fake-2");
}

TEST_F(Selection, TakesPathsToDriversThatAreNotInstalled) {
  const Vendors other;
  const std::string library = fake_icd_path(FakeBuild::rebuilt);
  const fs::path icd = other.add("my driver.ICD", "\xef\xbb\xbf" + library + "\r\n");
  for (const fs::path& path : {fs::path(library), fs::relative(library), icd, other.path()}) {
    EXPECT_THAT(names({"-t", "fake", "-t", path}), ElementsAre("fake-1.0", "fake-1.1")) << path;
  }
  expect_refusal(targets({"-t", "./missing.icd"}), "does not exist");
  expect_refusal(targets({"-t", other.add("empty.icd", "")}), "name of a library");
  expect_refusal(targets({"-t", other.add("libm.icd", "libm.so.6")}), "not an OpenCL driver");
}

TEST_F(Selection, HonoursBothOfTheLoadersVariables) {
  variables["OCL_ICD_FILENAMES"] = driver_path("oclgrind");
  EXPECT_THAT(names({}), ElementsAre("oclgrind", "fake"));
  variables = {{"OCL_ICD_VENDORS", vendors.path() / "b.icd"}};
  EXPECT_THAT(names({}), ElementsAre("oclgrind"));
  variables = {{"OCL_ICD_VENDORS", fake_icd_path()}};
  EXPECT_THAT(names({}), ElementsAre("fake"));
}

TEST_F(Selection, OutlivesDriversThatAreBroken) {
  vendors.add("c.icd", "libgone.so\n");
  variables["FAKE_ICD_RULES"] = "list:segv";
  EXPECT_THAT(names({"-t", "all"}), ElementsAre("oclgrind"));
  EXPECT_THAT(targets({}).err, AllOf(HasSubstr("a.icd: it crashed"), HasSubstr("libgone.so")));
}

TEST_F(Selection, IncludesMesasSoftwareDevicesButPrefersAnyOther) {
  vendors.add("0.icd", read_file(driver_path("rusticl")));
  vendors.add("c.icd", read_file(driver_path("clover")));
  EXPECT_THAT(names({}), ElementsAre("rusticl-llvmpipe", "fake", "oclgrind", "clover-llvmpipe"));
  EXPECT_THAT(names({"-t", "all"}),
              ElementsAre("rusticl-llvmpipe", "fake", "oclgrind", "clover-llvmpipe"));
  EXPECT_THAT(names({"-t", "rusticl"}), ElementsAre("rusticl-llvmpipe"));
  const TargetRequest unnamed{.environment = {{"OCL_ICD_VENDORS", vendors.path()}}};
  EXPECT_EQ(select_targets(unnamed).front().name, "fake");
  for (const char* other : {"a.icd", "b.icd", "c.icd"}) fs::remove(vendors.path() / other);
  EXPECT_EQ(select_targets(unnamed).front().name, "rusticl-llvmpipe");
}

TEST_F(Selection, SaysWhatToInstallWhenThereIsNoDriver) {
  const Vendors none;
  variables["OCL_ICD_VENDORS"] = none.path();
  EXPECT_THAT(names({}), IsEmpty());
  expect_refusal(targets({"-t", "all"}), "pocl-opencl-icd");
}

TEST_F(Selection, TakesACommandThatCanRun) {
  EXPECT_THAT(names({"--command", "/bin/cat '{}'"}), ElementsAre("cat"));
  expect_refusal(targets({"--command", "/bin/cat"}), "{} for the kernel's path");
  expect_refusal(targets({"--command", "no-such-cc {}"}), "'no-such-cc' is not an executable");
}

TEST_F(Selection, OffersTheOfflineCompilersOnPath) {
  require_available("ocloc");
  variables["PATH"] = "/usr/bin";
  EXPECT_THAT(names({}),
              IsSupersetOf({"ocloc", "clang-19-amdgcn", "clang-19-nvptx", "clang-19-r600-cedar"}));
  EXPECT_THAT(names({"-t", "19-NVPTX"}), ElementsAre("clang-19-nvptx"));
}

TEST_F(Selection, DefaultsToTheFirstDeviceAndFindsItAgain) {
  const Target first =
      select_targets({.environment = {{"OCL_ICD_VENDORS", vendors.path()}}}).front();
  EXPECT_EQ(first.name, "fake");
  EXPECT_EQ(find_again(first).build_id, first.build_id);
  Target updated = first;
  updated.library = fake_icd_path(FakeBuild::rebuilt);
  EXPECT_NE(find_again(updated).build_id, first.build_id);
  updated.device_index = 1;
  EXPECT_THROW(find_again(updated), Error);
}

}  // namespace
}  // namespace clstress::testing
