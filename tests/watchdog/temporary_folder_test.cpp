// A TMPDIR that a driver cannot use is named as the cause, and the driver is not blamed.
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "tests/watchdog/jobs.hpp"

namespace clstress::testing {
namespace {

using ::testing::AllOf;

class TemporaryFolder : public ::testing::Test {
 protected:
  // Runs `check` with TMPDIR on a new tmpfs, after the shell command `prepare`.
  Completion check(const std::string& options, const std::string& prepare,
                   const std::string& driver, const std::string& rule = "none") const {
    write_file(folder.path() / "k.cl", fake_kernel(rule), Durability::cached);
    make_folder(folder.path() / "tmp");
    const std::string script = fmt::format(
        "mount -t tmpfs -o {} none \"$TMPDIR\" || exit 99\n{}\nexec \"$@\"", options, prepare);
    return run_process(
        {.words = {"unshare", "-rm", "sh", "-c", script, "sh", build_path("bin/clstress"), "check",
                   folder.path() / "k.cl", "-t", driver, "--depth", "launch"},
         .environment = {{"TMPDIR", folder.path() / "tmp"},
                         {"FAKE_ICD_COUNTER", folder.path() / "reached"}}},
        300);
  }

  static void expect_error(const Completion& run, const std::string& cause) {
    EXPECT_EQ(run.exit_code, 2) << run.output;
    EXPECT_THAT(run.output, AllOf(HasSubstr("TMPDIR"), HasSubstr(cause), Not(HasSubstr("crash"))));
  }

  const ScratchFolder folder;
};

TEST_F(TemporaryFolder, ThatIsReadOnlyMissingOrFullIsNamed) {
  expect_error(check("ro", "", fake_icd_path()), "Read-only");
  expect_error(check("rw", "TMPDIR=$TMPDIR/missing", fake_icd_path()), "No such file");
  expect_error(check("size=1m", "head -c 1M /dev/zero >$TMPDIR/filler", fake_icd_path()), "space");
  expect_error(check("size=32k", "", driver_path("pocl3")), "space");
}

TEST_F(TemporaryFolder, ThatFillsDuringACaseIsNamed) {
  const std::string fill_later =
      "(until [ -e $FAKE_ICD_COUNTER ]; do sleep 0.02; done; fallocate -l 14M $TMPDIR/filler) &";
  expect_error(
      check("size=16m", fill_later, fake_icd_path(), "build:sleep=0.5:1/1 fake:build:abort"),
      "full");
}

TEST_F(TemporaryFolder, ThatIsNoexecIsNamedOnlyForADriverThatNeedsExec) {
  expect_error(check("noexec", "", driver_path("pocl3")), "noexec");
  const Completion crashed = check("noexec", "", fake_icd_path(), "build:segv");
  EXPECT_EQ(crashed.exit_code, 1);
  EXPECT_THAT(crashed.output, HasSubstr("SIGSEGV"));
}

}  // namespace
}  // namespace clstress::testing
