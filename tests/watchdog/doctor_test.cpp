// Each thing that the doctor must name, with its cause and its remedy.
#include "watchdog/doctor.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <gmock/gmock.h>

#include "core/json.hpp"
#include "core/process.hpp"
#include "tests/support/cli.hpp"
#include "tests/support/fake_icd.hpp"
#include "tests/support/field_icd.hpp"
#include "tests/watchdog/vendors.hpp"

namespace clstress::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Doctor : public ::testing::Test {
 protected:
  CliResult doctor(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"doctor", "--json"});
    return run_clstress(flags, vendors.environment(variables));
  }

  void expect_diagnosis(const std::vector<std::string>& flags, const std::string& check,
                        const std::string& cause, const std::string& remedy) const {
    const CliResult result = doctor(flags);
    ASSERT_EQ(result.status, 1) << result.out << result.err;
    std::vector<std::string> failures;
    for (const Json& row : parse_json(result.out, "stdout")) {
      if (row.at("ok") == true) continue;
      EXPECT_EQ(row.at("check"), check);
      failures.push_back(row.at("detail"));
    }
    EXPECT_THAT(failures, ::testing::ElementsAre(AllOf(HasSubstr(cause), HasSubstr(remedy))));
  }

  static std::vector<std::string> fake_with(const std::string& setting) {
    return {"-t", fake_icd_path(), "--env", "FAKE_ICD_" + setting};
  }

  Vendors vendors;
  std::map<std::string, std::optional<std::string>> variables;
};

TEST_F(Doctor, PassesAHealthyMachineAndMentionsAnIdlePlatform) {
  vendors.add("a.icd", driver_path("oclgrind"));
  vendors.add("b.icd", fake_icd_path());
  variables["FAKE_ICD_MODE"] = "no-device";
  const CliResult result = run_clstress({"doctor"}, vendors.environment(variables));
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("Fake has no device"), HasSubstr("launch"), HasSubstr("Fit for")));
}

TEST_F(Doctor, NamesAMissingDriverLibraryOrDevice) {
  expect_diagnosis({}, "driver", "no OpenCL driver", "pocl-opencl-icd");
  const fs::path icd = vendors.add("a.icd", "libgone.so\n");
  expect_diagnosis({}, "driver", "libgone.so", "reinstall or remove");
  expect_diagnosis({"-t", icd}, "driver", "libgone.so", "reinstall or remove");
  vendors.add("a.icd", fake_icd_path());
  variables["FAKE_ICD_MODE"] = "no-device";
  expect_diagnosis({}, "device", "has no device", "hardware is present");
  expect_refusal(doctor({"-t", "radeon"}), "no target matches");
}

TEST_F(Doctor, NamesWhatIsWrongWithADevice) {
  expect_diagnosis(fake_with("MODE=no-compiler"), "compiler", "has no compiler", "install");
  expect_diagnosis(fake_with("MODE=no-builtins"), "built-ins", "get_global_id", "libclc");
  expect_diagnosis(fake_with("RULES=context:error"), "context", "clCreateContext", "/dev");
  expect_diagnosis(fake_with("RULES=context:segv"), "context", "SIGSEGV", "reinstall");
  expect_diagnosis(fake_with("RULES=build:abort"), "compiler", "SIGABRT", "reinstall");
  expect_diagnosis(fake_with("RULES=launch:error"), "launch", "does not run", "--depth binary");
}

TEST_F(Doctor, FailsADeviceThatExecutesNothingThoughItsCompilerCanBeFuzzed) {
  const TargetRequest stub = field_request("stub");
  variables.insert(stub.environment.begin(), stub.environment.end());
  expect_diagnosis({"-t", stub.names.front()}, "launch", "executes nothing", "real hardware");
  EXPECT_TRUE(check_target(select_targets(stub).front(), Depth::launch, {}).back().ok);
}

TEST_F(Doctor, GoesNoDeeperThanItIsAsked) {
  EXPECT_EQ(
      doctor({"-t", fake_icd_path(), "--env", "FAKE_ICD_RULES=launch:segv", "--depth", "binary"})
          .status,
      0);
}

TEST_F(Doctor, NamesTheLimitThatAKnownGoodKernelPasses) {
  std::vector<std::string> flags = fake_with("RULES=build:spin");
  flags.insert(flags.end(), {"--timeout", "0.2"});
  expect_diagnosis(flags, "compiler", "limit of 0.2s", "--timeout");
}

TEST_F(Doctor, NamesWhatIsWrongWithARealCompiler) {
  const std::string clang = *find_on_path("clang-19");
  expect_diagnosis({"--command", clang + " -cl-no-stdinc -fsyntax-only {}"}, "built-ins",
                   "do not resolve", "libclc");
  expect_diagnosis({"--command", clang + " --no-such-flag {}"}, "compiler", "--no-such-flag",
                   "command line");
}

TEST_F(Doctor, NamesAFullOrUnusableDisk) {
  const HealthCheck full = check_disk(vendors.path() / "not/made/yet", UINT64_MAX / 2);
  EXPECT_FALSE(full.ok);
  EXPECT_THAT(full.detail, AllOf(HasSubstr(vendors.path()), HasSubstr("full disk")));
  EXPECT_TRUE(check_disk(vendors.path(), 1).ok);

  const fs::path file = vendors.add("file", "");
  expect_diagnosis({"-t", fake_icd_path(), "-o", file / "night"}, "disk", "not a writable", "-o");
  variables["TMPDIR"] = file;
  expect_diagnosis({"-t", fake_icd_path()}, "disk", "Not a directory", "TMPDIR");
  variables["TMPDIR"] = vendors.path() / "missing";
  expect_diagnosis({"-t", fake_icd_path()}, "disk", "No such file", "TMPDIR");
}

// As a container's default profile once did.
void deny_ptrace() {
  std::array<sock_filter, 4> filter{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                     BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_ptrace, 0, 1),
                                     BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
                                     BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog program{filter.size(), filter.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

TEST_F(Doctor, NamesDeniedPtraceAndStillPassesTheTarget) {
  const Completion completion =
      run_process({.words = {build_path("bin/clstress"), "doctor", "-t", fake_icd_path()},
                   .before_exec = deny_ptrace},
                  120);
  EXPECT_EQ(completion.exit_code, 1);
  EXPECT_THAT(completion.output, AllOf(HasSubstr("ptrace is denied"), HasSubstr("SYS_PTRACE"),
                                       HasSubstr("Failed checks: 1")));
}

}  // namespace
}  // namespace clstress::testing
