// `clstress reduce`, as its user runs it.
#include <gmock/gmock.h>

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/usable_memory.hpp"
#include "language/parser.hpp"
#include "language/tokens.hpp"
#include "tests/support/cli.hpp"
#include "tests/support/fake_icd.hpp"

namespace clstress::testing {
namespace {

class ReduceCommand : public ::testing::Test {
 protected:
  CliResult reduce(const fs::path& file, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"reduce", file, "-o", out});
    return run_clstress(flags);
  }

  fs::path saved(const std::string& name, const std::string& text) const {
    write_file(scratch.path() / name, text, Durability::cached);
    return scratch.path() / name;
  }

  // Reduces, and checks that the result alone gives the signature that the input gave.
  std::string reduced_on(const std::vector<std::string>& target, const fs::path& file,
                         std::vector<std::string> flags = {}) const {
    flags.insert(flags.end(), target.begin(), target.end());
    flags.emplace_back("--json");
    const CliResult result = reduce(file, flags);
    EXPECT_EQ(result.status, 0) << result.err;
    const Json summary = Json::parse(result.out);
    EXPECT_EQ(summary["bytes_before"], fs::file_size(file));
    EXPECT_EQ(summary["bytes_after"], fs::file_size(out));
    EXPECT_EQ(summary["complete"], true);
    std::vector<std::string> check{"check", out, "--json"};
    check.insert(check.end(), target.begin(), target.end());
    EXPECT_EQ(Json::parse(run_clstress(check).out)["signature"], summary["signature"]);
    return read_file(out);
  }

  ScratchFolder scratch;
  fs::path out = scratch.path() / "small one.cl";
  fs::path decoder = case_path("buried-cyclic-constant.cl");
};

TEST_F(ReduceCommand, ShrinksARealCrashOfRusticl) {
  EXPECT_EQ(reduced_on({"-t", driver_path("rusticl")}, decoder, {"--depth", "build"}),
            "struct S {\n  constant struct S *m;\n};\nconstant struct S a = {&a};\n"
            "kernel void k() {}\n");
}

// Its exit handlers must not wait for threads that a forked worker cannot join.
TEST_F(ReduceCommand, ShrinksACaseOnWhichRusticlCallsExit) {
  const fs::path file = saved("exit.cl", "kernel void f(int n) { int none[0]; n += sizeof none; }");
  EXPECT_EQ(
      reduced_on({"-t", driver_path("rusticl")}, file, {"--depth", "build", "--timeout", "10"}),
      "kernel void k() { int a[0]; }\n");
  EXPECT_FALSE(fs::exists(scratch.path() / "small one.others"));
}

TEST_F(ReduceCommand, KeepsTheOptionsThatARealCrashOfOclgrindNeeds) {
  const std::string result =
      reduced_on({"-t", driver_path("oclgrind")}, case_path("parenthesised-block.cl"),
                 {"--options", "-cl-std=CL2.0 -cl-mad-enable", "-j", "2"});
  EXPECT_LT(tokenize(result).size(), 30U) << result;
  EXPECT_EQ(read_case(out).options, "-cl-std=CL2.0");
}

TEST_F(ReduceCommand, ShrinksARealCrashOfAnOfflineCompiler) {
  const fs::path file = saved(
      "crash.cl", read_file(case_path("plain-saxpy.cl")) + "#pragma clang __debug parser_crash\n");
  const std::string result =
      reduced_on({"--command", "clang-19 -fno-crash-diagnostics -c {}"}, file);
  EXPECT_THAT(result, ::testing::HasSubstr("parser_crash"));
  EXPECT_LT(tokenize(result).size(), 20U) << result;
}

TEST_F(ReduceCommand, TheResultIsSelfContainedAndShowsNothingOfItsAuthor) {
  saved("acme.h", "// (c) Acme\r\n#define TWIST(x) rotate(x, ACME_SHIFT)\r\n");
  const std::string text =
      "\xef\xbb\xbf#include \"acme.h\"\r\n"
      "kernel void acme(global int *acme_data) { /* acme */ *acme_data = TWIST(*acme_data); }\r\n";
  const fs::path file = saved("caf\xc3\xa9.CL", text);
  const std::vector<std::string> target{"-t", fake_icd_path(), "--env",
                                        "FAKE_ICD_RULES=build:segv@global@kernel"};
  EXPECT_EQ(reduced_on(target, file, {"-D", "ACME_SHIFT=3"}), "kernel void k(global int *a) {}\n");
  EXPECT_EQ(read_case(out).options, "");
  EXPECT_THAT(reduced_on(target, file, {"-D", "ACME_SHIFT=3", "--keep-names"}),
              ::testing::HasSubstr("void acme("));
  EXPECT_EQ(read_file(file), text);
}

TEST_F(ReduceCommand, ACommentOrANameThatTheFailureNeedsStays) {
  EXPECT_THAT(reduced_on({"-t", fake_icd_path()}, saved("a.cl", fake_kernel("build:abort"))),
              ::testing::HasSubstr("fake:build:abort"));
  ASSERT_EQ(reduce(decoder, {"--test", "grep -q butterfly"}).status, 0);
  EXPECT_THAT(read_file(out), ::testing::HasSubstr("butterfly"));
  EXPECT_LT(tokenize(read_file(out)).size(), 14U) << read_file(out);
}

TEST_F(ReduceCommand, ValidCodeThatIsRefusedShrinksAndStaysValid) {
  const CliResult result = reduce(decoder, {"-t", fake_icd_path(), "--json", "--env",
                                            "FAKE_ICD_RULES=build:diagnostic@native_powr("});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(read_file(out), ::testing::HasSubstr("native_powr("));
  EXPECT_LT(tokenize(read_file(out)).size(), 30U) << read_file(out);
  EXPECT_TRUE(Parser(full_dialect()).check(read_case(out)).conforms());
}

TEST_F(ReduceCommand, AnotherFailureIsKeptBesideTheResult) {
  const fs::path file = saved("a.cl", "kernel void k(int a) { rotate(a, a); abs(a); }");
  const CliResult result =
      reduce(file, {"-t", fake_icd_path(), "--json", "--env",
                    "FAKE_ICD_RULES=build:segv@rotate@abs\nbuild:abort@rotate@!abs"});
  const Json others = Json::parse(result.out)["others"];
  ASSERT_EQ(others.size(), 1U);
  EXPECT_THAT(read_file(others[0]["file"].get<std::string>()),
              ::testing::Not(::testing::HasSubstr("abs")));
}

TEST_F(ReduceCommand, CtrlCAndTheTimeLimitEndWithTheBestSoFar) {
  for (const std::string ending : {"kill -INT $PPID; sleep 60", "sleep 60"}) {
    // The test stalls at the first candidate that has lost a kernel.
    const fs::path script =
        saved("test.sh", "[ $(grep -c __kernel \"$1\") = 2 ] || { " + ending + "; }");
    const CliResult result = reduce(decoder, {"--test", "sh " + script.string(), "--time",
                                              ending.starts_with("kill") ? "60" : "5"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, ::testing::HasSubstr("not finished"));
    EXPECT_THAT(read_file(out), ::testing::HasSubstr("__kernel void k1("));
  }
}

TEST_F(ReduceCommand, AFileThatDoesNotFailGetsAdviceAndNoOutput) {
  const std::vector<std::string> fake{"-t", fake_icd_path()};
  expect_refusal(reduce(case_path("plain-saxpy.cl"), {"-t", fake_icd_path(), "--depth", "binary"}),
                 "try --depth launch");
  expect_refusal(reduce(case_path("missing-address-space.cl"), {"-t", driver_path("oclgrind")}),
                 "ordinary compile error");
  expect_refusal(reduce(decoder, {"--test", "false"}), "exits with 1");
  expect_refusal(reduce(decoder, {"--test", "no-such-program"}), "no-such-program");
  expect_refusal(reduce(scratch.path() / "none.cl", fake), "none.cl");
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(ReduceCommand, AnOutputThatCannotBeUsedIsRefusedBeforeAnyTest) {
  const std::string source = "#include \"a.h\"\n" + fake_kernel("build:segv");
  const fs::path file = saved("a.cl", source);
  fs::create_symlink(file, scratch.path() / "link.cl");
  saved("a.h", "// A header.");
  saved("in.bin", "data");
  saved("a.case.json", R"({"launch": {"arguments": {"out": {"file": "in.bin"}}}})");
  for (const auto& [name, cause] : {std::pair{"a.cl", "would change the input"},
                                    {"a.case.json", "would change the input"},
                                    {"a.h", "would change the input"},
                                    {"in.bin", "would change the input"},
                                    {"link.cl", "would change the input"},
                                    {"a.txt", "a.case.json"},
                                    {"a.cl/b.cl", "not a writable folder"},
                                    {".", "name of a file"}}) {
    out = scratch.path() / name;
    expect_refusal(reduce(file, {"-t", fake_icd_path()}), cause);
  }
  out = saved("test.sh", "true");
  expect_refusal(reduce(file, {"--test", "sh " + out.string()}), "would change the input");
  EXPECT_EQ(read_file(file), source);
}

TEST_F(ReduceCommand, TheJobsFitIntoMemory) {
  const fs::path file = saved("a.cl", "kernel void k() {}");
  const std::string half = std::to_string(usable_memory() / 2 >> 20) + "M";
  const CliResult result = reduce(file, {"--test", "true", "-j", "8", "--memory", half});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, ::testing::HasSubstr("-j is lowered to 2"));
}

}  // namespace
}  // namespace clstress::testing
