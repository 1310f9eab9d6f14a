// What repro.c does with each kind of argument, route and target, on real drivers.
#include <pwd.h>
#include <unistd.h>

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/words.hpp"
#include "language/parser.hpp"
#include "reports/commands.hpp"
#include "reports/scrub.hpp"
#include "tests/reports/repro.hpp"
#include "tests/reports/samples.hpp"
#include "tests/support/fake_icd.hpp"
#include "watchdog/targets.hpp"

namespace clstress::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;

Finding finding_on(const std::string& driver, std::string source, Depth depth,
                   std::string options = "") {
  const std::string path = driver_path(driver);
  static std::map<std::string, Target> targets;
  if (!targets.contains(driver)) targets[driver] = select_targets({.names = {path}}).front();
  return {.target = targets[driver],
          .depth = depth,
          .repro = {.source = std::move(source), .options = std::move(options)},
          .valid = true};
}

KernelArgument argument(std::string name, ArgumentKind kind, std::vector<ScalarField> fields,
                        std::uint32_t bytes) {
  return {.name = std::move(name), .kind = kind, .bytes = bytes, .fields = std::move(fields)};
}

TEST_F(Repro, PassesEveryKindOfArgument_intelcpu) {
  using enum ArgumentKind;
  using enum ScalarKind;
  Finding finding = finding_on("intelcpu", R"(
    typedef struct { char c; float f; } Mixed;
    kernel void unlisted(global int *out) { printf("ran unlisted\n"); }
    kernel void plain(void) { if (get_global_linear_id() == 0) printf("plain %d\n", (int)get_global_size(0)); }
    kernel void all(long least, ulong most, float3 v, Mixed m, global short *g, constant double *c,
                    global int *zeros, local int *l, sampler_t s, write_only pipe int p, queue_t q,
                    image1d_t i1, image1d_buffer_t ib, image1d_array_t i1a, write_only image2d_t i2,
                    read_write image2d_array_t i2a, image3d_t i3, image2d_depth_t id,
                    image2d_array_depth_t ida) {
      if (get_global_linear_id() != 0) return;
      l[1023] = 5;
      printf("values %ld %lu %.1f,%.1f,%.1f %d %.1f\n", least, most, v.x, v.y, v.z, m.c, m.f);
      printf("memory %d %d %d %.2f %d %d\n", g[0], g[1], g[4], c[2047], zeros[262143], l[1023]);
      printf("images %d %d %d %d %d %d %d %d\n", get_image_width(i1), get_image_width(ib),
             (int)get_image_array_size(i1a), get_image_channel_data_type(i2) == CLK_UNSIGNED_INT32,
             (int)get_image_array_size(i2a), get_image_depth(i3) + (int)read_imagef(i3, s, (int4)99).w,
             get_image_channel_order(id) == CLK_DEPTH, (int)get_image_array_size(ida));
      printf("pipe %u sizes %d %d %d\n", get_pipe_max_packets(p), (int)get_global_size(0),
             (int)get_global_size(1), (int)get_num_groups(0));
    })",
                               Depth::launch, "-cl-std=CL2.0");
  std::vector<KernelArgument> arguments{
      argument("least", value, {{0, 8, signed_integer}}, 8),
      argument("most", value, {{0, 8, unsigned_integer}}, 8),
      argument("v", value, {{0, 4, floating}, {4, 4, floating}, {8, 4, floating}}, 16),
      argument("m", value, {{0, 1, signed_integer}, {4, 4, floating}}, 8),
      argument("g", global, {{0, 2, signed_integer}}, 2),
      argument("c", constant, {{0, 8, floating}}, 8),
      argument("zeros", global, {{0, 4, signed_integer}}, 4),
      argument("l", local, {}, 4),
      argument("s", sampler, {}, 0),
      argument("p", pipe, {}, 4),
      argument("q", queue, {}, 0)};
  for (const std::string type :
       {"1d", "1d_buffer", "1d_array", "2d", "2d_array", "3d", "2d_depth", "2d_array_depth"}) {
    arguments.push_back({.kind = image,
                         .type = "image" + type + "_t",
                         .access = type == "2d"         ? "write_only"
                                   : type == "2d_array" ? "read_write"
                                                        : "read_only",
                         .channel = type == "2d" ? unsigned_integer : floating});
  }
  finding.kernels = {{.name = "plain"}, {.name = "all", .arguments = arguments}};
  finding.repro.launch = {.global = {8, 3},
                          .local = {2},
                          .arguments = {{"least", {{-0x1p63L}}},
                                        {"most", {{0x1p64L - 1}}},
                                        {"v", {{0.5, -2}}},
                                        {"m", {{-3, 1.5}}},
                                        {"g", {{-7, 8, 9}}},
                                        {"all.c", {{0.25}}}}};
  const std::string output = run(finding);
  for (const char* line :
       {"plain 8\n", "values -9223372036854775808 18446744073709551615 0.5,-2.0,0.5 -3 1.5\n",
        "memory -7 8 8 0.25 0 5\n", "images 16 16 4 1 4 4 1 4\n", "pipe 64 sizes 8 3 4\n",
        "status 0\n"}) {
    EXPECT_THAT(output, HasSubstr(line));
  }
  EXPECT_FALSE(contains(output, "ran unlisted"));
}

TEST_F(Repro, FollowsTheLaunchOfAnApplication) {
  Finding finding = finding_on("oclgrind", R"(
    kernel void k(global int *a, global int *same, global int *none, image2d_t in, sampler_t s) {
      a[0] = 7;
      same[1] = same[0] + !none + get_image_width(in) + 255 * read_imagef(in, s, (float2)(1.4f, 0)).z;
    })",
                               Depth::launch);
  finding.kernels = Parser(full_dialect()).parse(finding.repro)->kernels;
  finding.repro.launch = {
      .global = {1},
      .arguments = {
          {"a", {.shared = 1}},
          {"same", {.shared = 1}},
          {"none", {.is_null = true}},
          {"in",
           {.values = {0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0},
            .image = ImageLayout{ChannelOrder::bgra, ChannelType::unorm_int8, {3, 2, 1}}}},
          {"s", {.sampler = Sampler{true, Addressing::repeat, false}}}}};
  finding.outcome.stage = Stage::launch;
  finding.outcome.mismatch = {
      .kernel = "k", .buffer = "same", .offset = 4, .bytes = 4, .expected = 7 + 1 + 3 + 255};
  EXPECT_THAT(run(finding), EndsWith("status 0\n"));
  EXPECT_THAT(finding_report(finding), AllOf(HasSubstr("*same = a\n"), HasSubstr("*none = NULL\n"),
                                             HasSubstr("3x2x1 texels of bgra unorm_int8\n"),
                                             HasSubstr("s, normalised, repeat, nearest")));
}

TEST_F(Repro, FollowsEachRoute_intelcpu) {
  require_available("clang-15");
  Finding finding = finding_on("intelcpu", "kernel void k(void) { printf(\"ran %d\\n\", N); }",
                               Depth::launch, "-cl-std=CL1.2");
  finding.target.options = "-DN=7";
  finding.kernels = {{.name = "k"}};
  for (const auto& [route, stages] :
       std::map<Route, std::string>{{Route::link, "clCompileProgram clLinkProgram"},
                                    {Route::binary, "clCreateProgramWithBinary clBuildProgram"},
                                    {Route::spirv, "clCreateProgramWithIL clBuildProgram"}}) {
    finding.repro.route = route;
    write_file(folder.path() / "repro.cl", finding.repro.source, Durability::cached);
    const std::string steps = join(reproduction_commands(finding), "\n");
    const std::string output = run(finding, steps);
    EXPECT_THAT(join(calls_of(output), " "), HasSubstr(stages + " clCreateKernel")) << output;
    EXPECT_THAT(output, HasSubstr("ran 7\n"));
    EXPECT_THAT(output, EndsWith("status 0\n"));
  }

  finding.repro.source = read_file(folder.path() / "repro.spv");
  fs::remove(folder.path() / "repro.spv");
  EXPECT_THAT(run(finding), AllOf(HasSubstr("ran 7\n"), EndsWith("status 0\n")));

  finding.repro = {
      .source = "kernel void k(void) {}", .route = Route::link, .link_options = "-no-such-option"};
  EXPECT_THAT(run(finding), AllOf(HasSubstr("it returned -67"), EndsWith("status 1\n")));
}

// A stored finding, with the kernel and launch of its folder.
Finding found_bug(const std::string& name, const std::string& driver) {
  const fs::path folder = source_path("reports/found/" + name);
  Finding finding = parse_json(read_file(folder / "finding.json"), name);
  finding.repro = read_case(folder / "repro.cl");
  finding.target = finding_on(driver, "", Depth::build).target;
  return finding;
}

TEST_F(Repro, IsShortAndFailsOnlyOnTheDriverWithTheBug_intelcpu) {
  struct Row {
    std::string name;
    std::string driver;
    int status;
    int most_lines;  // Beside a kernel of ten.
  };
  for (const Row& row : {Row{"rusticl-constant-pointer", "rusticl", 134, 39},
                         Row{"clover-opaque-pointer", "clover", 134, 39},
                         Row{"pocl-struct-argument-changed", "pocl3", 1, 79},
                         Row{"rusticl-padded-struct-argument", "rusticl", 1, 79}}) {
    const Finding finding = found_bug(row.name, row.driver);
    const std::string program = finding_program(finding);
    SCOPED_TRACE(program);
    EXPECT_LE(std::ranges::count(program, '\n') - std::ranges::count(finding.repro.source, '\n'),
              row.most_lines);
    for (const std::string_view line : split(program, '\n')) EXPECT_LE(line.size(), 100U);
    EXPECT_THAT(run(finding), EndsWith(fmt::format("status {}\n", row.status)));
    EXPECT_THAT(shell(shell_line({"env", "OCL_ICD_VENDORS=" + driver_path("intelcpu"), "./repro"})),
                EndsWith("status 0\n"));
  }
}

TEST_F(Repro, PassesWhenInvalidCodeIsRefusedProperly) {
  Finding finding = finding_on("oclgrind", "kernel void k(void) { missing = 1; }", Depth::build);
  finding.valid = false;
  finding.outcome = {.verdict = Verdict::crash, .stage = Stage::build};
  EXPECT_THAT(run(finding), EndsWith("it returned -11\nstatus 0\n"));
  for (const auto& [message, status] :
       {std::pair("1:23: use of undeclared identifier 'missing'", 1),
        {"0x7f: Cannot select: t5", 0}}) {
    finding.outcome = {.verdict = Verdict::error,
                       .reason = Reason::internal,
                       .stage = Stage::build,
                       .log = message,
                       .message = message};
    EXPECT_THAT(run(finding), EndsWith(fmt::format("status {}\n", status))) << message;
  }
  finding.kind = FindingKind::accepts_invalid;
  finding.outcome = {};
  EXPECT_THAT(run(finding), EndsWith("status 0\n"));
  finding.repro.source = "kernel void k(void) {}";
  EXPECT_THAT(run(finding), EndsWith("was accepted\nstatus 1\n"));
}

TEST_F(Repro, GivesTheDriverExactBytesAndPrintsItsLog) {
  const std::string source = "// \xFF */ \"\r\n\r\n#error ends with \\ %s ?\?";
  const std::string output = run(finding_on("oclgrind", source, Depth::build));
  EXPECT_THAT(output, AllOf(HasSubstr("it returned -11:\n"), EndsWith("status 1\n")));
  EXPECT_THAT(output, HasSubstr(":3:2: error: ends with \\ %s ?\?"));
}

TEST_F(Repro, FindsItsDriverAndSaysWhichDeviceItTook) {
  Finding finding = finding_on("oclgrind", "kernel void k(void) {}", Depth::build);
  EXPECT_THAT(run(finding), HasSubstr("device: Oclgrind Simulator"));

  write_file(folder.path() / "vendors/a.icd", read_file(driver_path("pocl3")), Durability::cached);
  const std::string pocl = "device: " + finding_on("pocl3", "", Depth::build).target.device;
  EXPECT_THAT(shell("OCL_ICD_VENDORS=$PWD/vendors ./repro"), HasSubstr(pocl));

  write_file(folder.path() / "vendors/b.icd", finding.target.library + "\n", Durability::cached);
  EXPECT_THAT(shell("OCL_ICD_VENDORS=$PWD/vendors ./repro"), HasSubstr("device: Oclgrind"));
  EXPECT_THAT(shell("OCL_ICD_VENDORS=$PWD/vendors ./repro Portable"), HasSubstr(pocl));
  EXPECT_THAT(shell("./repro Missing"), EndsWith("status 2\n"));
}

TEST_F(Repro, FindsADriverWhosePathWasScrubbed) {
  Finding finding = finding_on("oclgrind", "kernel void k(void) {}", Depth::build);
  const Identity local = local_identity();
  const fs::path link =
      folder.path() / local.user / local.host.substr(0, local.host.find('.')) / "driver.so";
  make_folder(link.parent_path());
  const std::string driver = finding.target.library;
  fs::create_symlink(driver, link);
  finding.target.library = link;
  finding.target.environment = {{"SITE", "private"}};
  EXPECT_THAT(finding_program(finding), HasSubstr("$(id -un)"));
  EXPECT_THAT(run(finding), AllOf(HasSubstr("device: Oclgrind"), HasSubstr("seen with SITE set")));
  fs::remove(link);
  EXPECT_THAT(shell("./repro"), ::testing::Not(HasSubstr("device: Oclgrind")));

  // It lies under the account's home folder. HOME is that folder, or another.
  const fs::path home = getpwuid(geteuid())->pw_dir;
  finding.target.library = home / fs::relative(driver, home);
  EXPECT_THAT(run(finding, shell_line({"env", "HOME=" + home.string(), "./repro"})),
              HasSubstr("device: Oclgrind"));
  setenv("HOME", "/no/such/folder", 1);
  EXPECT_THAT(run(finding), HasSubstr("device: Oclgrind"));
  setenv("HOME", local.home.c_str(), 1);
}

TEST_F(Repro, ChecksEachKindOfWrongResult) {
  Finding finding = finding_on("oclgrind", R"(
    kernel void k(global float *out, global const uchar *in, write_only image2d_array_t picture) {
      out[1] = -(float)get_global_offset(0) - in[20001];
      out[2] = NAN;
      write_imageui(picture, (int4)(3, 2, 1, 0), (uint4)(1, 2, 3, 4));
      printf("%d\n", (int)get_global_id(0));
    })",
                               Depth::launch);
  finding.kernels = Parser(full_dialect()).parse(finding.repro)->kernels;
  finding.repro.launch = {.global = {1}, .offset = {12}};
  finding.repro.launch.arguments["in"].data = std::string(20001, '\0') + "\4";
  finding.outcome.stage = Stage::launch;
  EXPECT_THAT(finding_report(finding),
              HasSubstr("k: global size 1; local size left to the driver; global offset 12\n"
                        "  global float *out = {0} repeated, 1048576 bytes\n"));
  const auto floats = [](std::uint64_t offset, std::uint64_t low, std::optional<std::uint64_t> high,
                         bool nan_is_right) {
    return Mismatch{.buffer = "out",
                    .offset = offset,
                    .bytes = 4,
                    .expected = low,
                    .is_float = true,
                    .expected_high = high,
                    .nan_is_right = nan_is_right};
  };
  const auto texel = [](std::uint64_t expected) {
    return Mismatch{
        .buffer = "picture", .offset = (256 + 35) * 16 + 8, .bytes = 4, .expected = expected};
  };
  const std::vector<std::pair<Mismatch, std::string>> checks{
      {floats(4, 0xc1800001, 0x3f800000, false), "status 0"},
      {floats(4, 0xc17fffff, 0x3f800000, true), "wrong result: 0xc1800000 in out[1]"},
      {floats(8, 0x7fc00001, {}, true), "status 0"},
      {floats(8, 0xff800000, 0x7f800000, false), "wrong result: "},
      {texel(3), "status 0"},
      {texel(9), "wrong result: 0x3 in channel z of texel (3, 2, 1)"},
      {{.expected_output = "12\n", .actual_output = "21\n"}, "status 0"},
      {{.expected_output = "21\n", .actual_output = "12\n"}, "the kernel prints\n12\n"},
      {{.expected_output = "12\n"}, "status 0"},
      {{.expected_output = "13\n"}, "the kernel prints\n12\n"}};
  for (const auto& [mismatch, verdict] : checks) {
    finding.outcome.mismatch = mismatch;
    finding.outcome.mismatch->kernel = "k";
    EXPECT_THAT(run(finding), AllOf(HasSubstr(verdict),
                                    EndsWith(verdict == "status 0" ? "status 0\n" : "status 1\n")));
  }
}

TEST_F(Repro, SetsTheDynamicLinkersVariables) {
  Finding finding = finding_on("oclgrind", "kernel void k(void) {}", Depth::build);
  finding.target.environment["LD_PRELOAD"] = "libmissing.so";
  EXPECT_THAT(run(finding),
              AllOf(HasSubstr("'libmissing.so' from LD_PRELOAD"), EndsWith("status 0\n")));
}

TEST_F(Repro, StopsAtTheMemoryCap) {
  Finding finding =
      finding_on("rusticl", read_file(case_path("rmw-helper-chain.cl")), Depth::launch);
  finding.outcome.reason = Reason::memory;
  finding.limits.memory = 400 << 20;
  EXPECT_THAT(run(finding), AllOf(HasSubstr("more than 400M of memory"), EndsWith("status 134\n")));
}

TEST_F(Repro, MakesTheEarlierBuildsThatAFailureNeeds) {
  Finding finding{.target = fake_target(), .repro = {.source = fake_kernel("build:segv:after=2")}};
  const std::string line = shell_line({"env", "OCL_ICD_VENDORS=" + fake_icd_path(), "./repro"});
  EXPECT_THAT(run(finding, line), EndsWith("status 0\n"));
  finding.prelude = {{.source = "#error " + hostile_text()},
                     {.source = "kernel void k() {}", .options = "-DX"}};
  EXPECT_THAT(run(finding, line),
              AllOf(HasSubstr("clReleaseProgram(earlier)"), EndsWith("status 139\n")));
}

TEST_F(Repro, HoldsOnlyTheCodeThatItNeeds) {
  const std::string program =
      finding_program(finding_on("oclgrind", "kernel void k(void) {}", Depth::build));
  for (const char* unneeded :
       {"clGetProgramInfo", "clCreateKernel", "clLinkProgram", "pthread", "exec"}) {
    EXPECT_FALSE(contains(program, unneeded)) << unneeded;
  }
}

TEST_F(Repro, CompilesWithHostileTextEverywhere) {
  EXPECT_THAT(run(hostile_summary().findings[0], "true"), "status 0\n");
}

TEST_F(Repro, GivesAnOfflineCompilerExactBytesAndWords) {
  std::string source = hostile_text() + "?\?=?\?\?/\n" + std::string(70'000, '?');
  for (int byte = 0; byte < 256; ++byte) source += {static_cast<char>(byte), '7'};
  const Finding finding{
      .target = {.command = {"sh", "-c", "cp \"${0#in=}\" got.cl; printf '<%s>' \"$LP_SET\" \"$@\"",
                             "in={}"},
                 .environment = {{"LP_SET", "a 'b' $c"}}},
      .repro = {
          .source = source,
          .options = "-D \"A=1 2\" -DB=`id`;* -I/home/somebody/inc \"-I/home/somebody/my inc\""}};
  const std::string words =
      "<a 'b' $c><-D><A=1 2><-DB=`id`;*><-I/other home/inc><-I/other home/my inc>status 0\n";
  EXPECT_THAT(run(finding, "HOME='/other home' ./repro"), EndsWith(words));
  EXPECT_TRUE(read_file(folder.path() / "got.cl") == source);

  const std::string report = finding_report(finding);
  const std::size_t command = report.find("```sh\n") + 6;
  write_file(folder.path() / "repro.cl", source, Durability::cached);
  EXPECT_EQ(
      shell("HOME='/other home'; " + report.substr(command, report.find('\n', command) - command)),
      words);
}

TEST_F(Repro, CrashesAnOfflineCompiler) {
  const Finding finding{
      .target = {.command = {"ocloc", "compile", "-file", "{}", "-device", "tgllp", "-q"}},
      .repro = {.source = read_file(case_path("constant-self-link.cl")),
                .options = "-cl-std=CL1.2 -DX"}};
  EXPECT_THAT(finding_report(finding),
              HasSubstr("-file repro.cl -device tgllp -q -options '-cl-std=CL1.2 -DX'\n"));
  EXPECT_THAT(run(finding), EndsWith("status 139\n"));
}

}  // namespace
}  // namespace clstress::testing
