// clstress mutate, as a user runs it.
#include <gmock/gmock.h>

#include <set>

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "tests/support/cli.hpp"
#include "tests/support/paths.hpp"

namespace clstress::testing {
namespace {

using ::testing::HasSubstr;

const std::string tiny_kernel = "kernel void k(global int *p, int n) { p[0] = p[1] + n; }\n";

bool clang_accepts(const fs::path& kernel) {
  std::vector<std::string> words = split_words(read_case(kernel).options);
  words.insert(words.begin(), {"clang-19", "-fsyntax-only", kernel});
  return run_process({.words = words}, 300).exit_code == 0;
}

class MutateCommand : public ::testing::Test {
 protected:
  std::string kernel(const std::string& name, const std::string& source) const {
    write_file(folder.path() / name, source, Durability::cached);
    return folder.path() / name;
  }

  CliResult run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"mutate", "--json", "-o", out});
    return run_clstress(arguments);
  }

  std::vector<Json> mutate(const std::vector<std::string>& arguments) const {
    const CliResult result = run(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    std::vector<Json> lines;
    for (const std::string_view line : split(result.out, '\n')) lines.push_back(Json::parse(line));
    return lines;
  }

  // A file's name holds its case's id.
  std::set<std::string> files_from(const std::vector<std::string>& arguments) const {
    std::set<std::string> files;
    for (const Json& line : mutate(arguments)) files.insert(line.at("file").get<std::string>());
    return files;
  }

  ScratchFolder folder;
  fs::path out = folder.path() / "out";
};

TEST_F(MutateCommand, ListsAFamily) {
  const Json list =
      Json::parse(run_clstress({"mutate", "--list", "--json", "-m", "RMW-Alias"}).out);
  ASSERT_GT(list.size(), 5U);
  EXPECT_EQ(list[0].at("name"), "store-to-rmw");
  EXPECT_EQ(list[0].at("intent"), "valid");
  EXPECT_NE(list[0].at("summary"), "");
  for (const Json& mutator : list) EXPECT_EQ(mutator.at("family"), "rmw-alias");
}

TEST_F(MutateCommand, WritesDistinctMutantsOfTheBuiltInSeedsWithTheirLineage) {
  std::set<std::string> sources;
  std::set<std::string> parents;
  for (const Json& line : mutate({"-n", "60"})) {
    const TestCase test = read_case(line.at("file").get<std::string>());
    sources.insert(test.source);
    parents.insert(test.parent);
    EXPECT_EQ(line.at("options"), test.options);
    EXPECT_THAT(test.options, HasSubstr("-cl-std="));
    ASSERT_EQ(line.at("mutators").size(), test.mutations.size());
    EXPECT_EQ(line.at("mutators").back(), test.mutations.back().mutator);
    EXPECT_EQ(line.at("valid"), line.at("intent") != "invalid");
  }
  EXPECT_EQ(sources.size(), 60U);
  EXPECT_EQ(parents.size(), 60U);
  EXPECT_EQ(find_kernels({out}).size(), 60U);
}

TEST_F(MutateCommand, TheSeedDecidesTheMutants) {
  const std::string file = kernel("k.cl", tiny_kernel);
  const auto first = files_from({file, "-n", "20", "--seed", "7"});
  EXPECT_EQ(first, files_from({file, "-n", "20", "--seed", "7"}));
  EXPECT_NE(first, files_from({file, "-n", "20", "--seed", "8"}));
}

TEST_F(MutateCommand, StacksMutationsRatherThanRepeatAndSaysWhenThereAreNoMore) {
  const std::string file = kernel("k.cl", tiny_kernel);
  EXPECT_EQ(files_from({file, "-n", "30", "-m", "permute-kernel-arguments", "-m",
                        "widen-argument-to-vector", "-m", "store-through-helper"})
                .size(),
            30U);
  for (const Json& line : mutate({file, "-n", "20", "--stack", "4"})) {
    EXPECT_GE(line.at("mutators").size(), 4U);
  }
  const CliResult few = run({file, "-n", "30", "-m", "toggle-restrict"});
  EXPECT_EQ(few.status, 0);
  EXPECT_THAT(few.err, HasSubstr("only 1 distinct"));
}

TEST_F(MutateCommand, StandAloneClangAgreesOnWhatIsValid) {
  std::set<bool> answers;
  for (const Json& line : mutate({"-n", "30", "-m", "address-space", "--no-filter"})) {
    const bool accepted = clang_accepts(line.at("file").get<std::string>());
    EXPECT_EQ(line.at("valid"), accepted) << line;
    answers.insert(accepted);
  }
  EXPECT_EQ(answers.size(), 2U);
}

TEST_F(MutateCommand, MutantsNeedNeitherTheHeadersNorTheMacrosOfTheirParent) {
  kernel("my headers/types.h", "typedef global WORD *words;\n");
  kernel("near.h", "#define BUMP(x) ((x) += 2)\n");
  const std::string file = kernel("k.cl",
                                  "#include <types.h>\n#include \"near.h\"\n"
                                  "kernel void k(words p) { BUMP(p[0]); }");
  expect_refusal(run({file}), "k.cl: line 1: 'types.h' file not found; if it needs headers");
  const auto files = files_from(
      {file, "-n", "5", "-m", "rmw-alias", "-I", folder.path() / "my headers", "-D", "WORD=uint"});
  EXPECT_EQ(files.size(), 5U);
  for (const std::string& mutant : files) {
    EXPECT_EQ(read_case(mutant).options, "-cl-std=CL1.2");
    EXPECT_TRUE(clang_accepts(mutant)) << read_file(mutant);
  }
}

TEST_F(MutateCommand, HowAFileWasSavedMakesNoDifference) {
  const std::string saved = "\xef\xbb\xbf// caf\xe9\r\n" + replace_all(tiny_kernel, "\n", "\r\n");
  EXPECT_EQ(files_from({kernel("k.cl", tiny_kernel), "-n", "20"}),
            files_from({kernel("Mon caf\xe9.CL", saved), "-n", "20"}));
}

TEST_F(MutateCommand, NamesFilesThatDoNotParseAndGoesOn) {
  kernel("tree/good.cl", tiny_kernel);
  kernel("tree/deeper/bad.cl", "\nkernel void k(global int *p) { p[0] = SIZE; }");
  const CliResult result = run({folder.path() / "tree", "-n", "3"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(split(result.out, '\n').size(), 3U);
  EXPECT_THAT(result.err, HasSubstr("bad.cl: line 2: use of undeclared identifier 'SIZE'"));
  EXPECT_THAT(result.err, HasSubstr("-D NAME=VALUE"));
}

TEST_F(MutateCommand, KeepsToTheTargetsDialect) {
  const auto lines = mutate({"-n", "60", "-t", driver_path("clover")});
  EXPECT_EQ(lines.size(), 60U);
  for (const Json& line : lines) EXPECT_LE(language_version(line.at("options")), 110) << line;
}

TEST_F(MutateCommand, RefusesBadInputAndWritesNothing) {
  const std::string file = kernel("k.cl", tiny_kernel);
  expect_refusal(run_clstress({"mutate", file}), "-o DIR");
  expect_refusal(run({folder.path() / "missing.cl"}), "no such file");
  expect_refusal(run({file, "-m", "nonsense"}), "mutate --list");
  expect_refusal(run({file, "-n", "0"}), "whole number");
  expect_refusal(run({file, "-m", "swap-image-access"}), "nothing to change");
  expect_refusal(run({kernel("empty.cl", "")}), "holds no code");
  expect_refusal(run({kernel("deep.cl", "int a = " + std::string(300, '('))}), "limit of 256");
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(MutateCommand, OverwritesNothing) {
  const std::string file = kernel("k.cl", tiny_kernel);
  expect_refusal(run_clstress({"mutate", file, "-o", file}), "cannot make the folder");
  EXPECT_EQ(read_file(file), tiny_kernel);

  const std::string mutant = *files_from({file, "-n", "1"}).begin();
  write_file(mutant, "// mine\n");
  expect_refusal(run({file, "-n", "1"}), "has been edited");
  EXPECT_EQ(read_file(mutant), "// mine\n");
}

}  // namespace
}  // namespace clstress::testing
