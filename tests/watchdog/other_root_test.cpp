// A driver under a wrapper that has mounts, a root folder or process ids of its own.
#include "core/scratch.hpp"
#include "tests/watchdog/jobs.hpp"

namespace clstress::testing {
namespace {

std::vector<std::string> places_in(const Stack& frames) {
  std::vector<std::string> places;
  for (const Frame& frame : frames) {
    places.push_back(fmt::format("{} {:#x} {:#x} {}:{}", frame.function, frame.offset,
                                 frame.function_offset, frame.file, frame.line));
  }
  return places;
}

// What a target shows of its driver, which must not depend on where that is.
struct DriverView {
  explicit DriverView(const Target& target) : build_id(find_again(target).build_id) {
    Coverage coverage;
    Watchdog watchdog(target, &coverage, Restarts::forked);
    const Outcome healthy = watchdog.run(fake_job("none"));
    sites = {healthy.sites.begin(), healthy.sites.end()};
    is_forked = healthy.warm;
    crash = places_in(watchdog.run(fake_job("build:abort")).frames);
    const Outcome spun = watchdog.run(fake_job("build:spin", {.timeout = 0.2}));
    hang = gist(spun) + "\n" + functions_in(spun.frames);
  }

  std::string build_id;
  std::set<Site> sites;
  bool is_forked = false;
  std::vector<std::string> crash;
  std::string hang;
};

struct RootKind {
  std::string name;
  // For sh, with $0 as a folder that holds inside/driver.so, the driver, and also place/, where the
  // worker looks for it.
  std::string script;
  bool has_decoy = false;
  bool can_fork = true;
};

class OtherRoot : public ::testing::TestWithParam<RootKind> {};

TEST_P(OtherRoot, GivesTheBuildIdStacksAndSitesOfTheDriverInside) {
  const ScratchFolder scratch;
  const fs::path& folder = scratch.path();
  for (const char* name : {"inside", "place", "jail"}) make_folder(folder / name);
  fs::copy_file(fake_icd_path(FakeBuild::rebuilt), folder / "inside/driver.so");
  if (GetParam().has_decoy) fs::copy_file(fake_icd_path(), folder / "place/driver.so");
  Target target = fake_target();
  target.library = folder / "inside/driver.so";
  const DriverView direct(target);
  ASSERT_GT(direct.sites.size(), 100U);
  ASSERT_THAT(join(direct.crash, "\n"), HasSubstr("faults.cpp"));

  target.library = folder / "place/driver.so";
  target.wrapper = {
      "unshare", "-rm", "sh", "-ec", R"(mount --bind "$0/inside" "$0/place"; )" + GetParam().script,
      folder};
  const DriverView wrapped(target);
  EXPECT_EQ(wrapped.build_id, direct.build_id);
  EXPECT_EQ(wrapped.crash, direct.crash);
  EXPECT_THAT(wrapped.hang,
              ::testing::AllOf(HasSubstr("hang busy build"), HasSubstr("iterate_to_fixed_point")));
  EXPECT_EQ(wrapped.is_forked, GetParam().can_fork);
  // The job that warms a fork server up reaches some sites first.
  EXPECT_TRUE(std::ranges::includes(wrapped.sites, direct.sites));
}

INSTANTIATE_TEST_SUITE_P(
    Wrappers, OtherRoot,
    ::testing::Values(
        RootKind{"absent_here", R"(exec "$@")"},
        RootKind{"another_build_here", R"(exec "$@")", true},
        RootKind{"chroot",
                 R"(mount --rbind / "$0/jail"; umount "$0/place"; exec chroot "$0/jail" "$@")",
                 true},
        RootKind{"process_ids", R"(exec unshare -pf --mount-proc sh -c '"$@"; exit $?' sh "$@")",
                 true, false}),
    [](const auto& row) { return row.param.name; });

TEST(CompilerInOtherRoot, HasTheBuildIdOfTheProgramInside) {
  const auto build_id = [](const std::string& inside) {
    return select_targets(
               {.commands = {"/usr/bin/true {}"},
                .wrapper = {"unshare", "-rm", "sh", "-ec",
                            R"(echo $$; mount --bind "$0" /usr/bin/true; exec "$@")", inside}})
        .front()
        .build_id;
  };
  EXPECT_EQ(build_id("/usr/bin/env"), build_id("/usr/bin/env"));
  EXPECT_NE(build_id("/usr/bin/env"), build_id("/usr/bin/cat"));
}

}  // namespace
}  // namespace clstress::testing
