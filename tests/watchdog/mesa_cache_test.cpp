// Today's Mesa, in a root of its own: its library of built-ins is cached, and no case is.
#include "core/scratch.hpp"
#include "tests/watchdog/jobs.hpp"

namespace clstress::testing {
namespace {

Target current_mesa(const std::string& name, const std::map<std::string, std::string>& variables) {
  return select_targets({.names = {name}, .environment = variables, .file = current_targets_file()})
      .front();
}

// Mesa prints the code that it compiles, and nothing for what it takes from a cache.
class PrintedCode {
 public:
  Target of(Target target) const {
    target.wrapper.insert(target.wrapper.end(), {"sh", "-c", R"(exec "$@" >>"$0" 2>&1)", file_});
    return target;
  }

  std::string in_run(Watchdog& watchdog, const Job& job) const {
    const std::size_t before = fs::exists(file_) ? fs::file_size(file_) : 0;
    const Outcome outcome = watchdog.run(job);
    EXPECT_EQ(gist(outcome), "success release") << outcome.message;
    return read_file(file_).substr(before);
  }

 private:
  ScratchFolder folder_;
  fs::path file_ = folder_.path() / "printed";
};

std::map<fs::path, fs::file_time_type> cached_shaders(const fs::path& cache) {
  std::map<fs::path, fs::file_time_type> files;
  for (const fs::path& file : files_under(cache)) {
    if (file.filename() != "index") files[file] = fs::last_write_time(file);
  }
  return files;
}

TEST(MesaCache, HoldsTheBuiltInsAndNeverACase) {
  const ScratchFolder cache;
  const PrintedCode printed;
  Target target = printed.of(current_mesa(
      "rusticl-llvmpipe",
      {{"XDG_CACHE_HOME", cache.path()}, {"RUSTICL_DEBUG", "nir"}, {"GALLIVM_DEBUG", "asm"}}));
  const auto front_end = HasSubstr("after spirv_to_nir");
  const auto back_end = HasSubstr("cs_variant");
  const Job job = kernel_job("out[get_global_id(0)] = sin((float)out[1]);");
  Watchdog watchdog(target);
  watchdog.run(healthy_job(Depth::build));
  const auto filled = cached_shaders(cache.path());
  const auto is_library = [](const auto& file) { return fs::file_size(file.first) > 100'000; };
  ASSERT_EQ(std::ranges::count_if(filled, is_library), 1);

  for (const bool is_new_worker : {false, false, true, false}) {
    if (is_new_worker) watchdog.retire();
    EXPECT_THAT(printed.in_run(watchdog, job), ::testing::AllOf(front_end, back_end));
  }
  // A worker that had compiled the library again, or had kept a case, would have written a file.
  EXPECT_EQ(cached_shaders(cache.path()), filled);

  // With the same folder as an ordinary cache, the case is soon not compiled again.
  target.environment["MESA_SHADER_CACHE_DISABLE"] = "false";
  target.environment["MESA_SHADER_CACHE_DIR"] = cache.path() / "clstress";
  Watchdog caching(target);
  EXPECT_THAT(printed.in_run(caching, job), ::testing::AllOf(front_end, back_end));
  EXPECT_TRUE(comes_true([&] {
    return ::testing::Value(printed.in_run(caching, job),
                            Not(::testing::AnyOf(front_end, back_end)));
  }));
}

TEST(MesaCache, InTheMemoryOfRadeonsiIsLeftBehindForARepeatedCase) {
  Watchdog watchdog(current_mesa("rusticl-radeonsi-gfx1201", {}));
  EXPECT_EQ(gist(watchdog.run(healthy_job())), "success release");
  EXPECT_TRUE(watchdog.run(kernel_job("*out = 7;")).warm);
  const Outcome repeated = watchdog.run(healthy_job());
  EXPECT_EQ(gist(repeated), "success release");
  EXPECT_FALSE(repeated.warm);
}

TEST(MesaInItsOwnRoot, GivesFramesFromItsOwnLibraries) {
  const Outcome crashed = Watchdog(current_mesa("rusticl-llvmpipe", {}))
                              .run(job_for("#pragma clang __debug crash\n", Depth::build));
  EXPECT_EQ(crashed.verdict, Verdict::crash);
  EXPECT_THAT(functions_in(crashed.frames),
              HasSubstr("clang::Preprocessor::HandlePragmaDirective"));
}

}  // namespace
}  // namespace clstress::testing
