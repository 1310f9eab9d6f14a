// clstress mutate, as a user runs it.
#include <gmock/gmock.h>

#include <set>

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "language/parser.hpp"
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

TEST_F(MutateCommand, ReadsALinkedSubfolder) {
  kernel("tree/near.cl", tiny_kernel);
  kernel("elsewhere/far.cl", replace_all(tiny_kernel, "+", "*"));
  fs::create_directory_symlink(folder.path() / "elsewhere", folder.path() / "tree/link");
  EXPECT_THAT(run({folder.path() / "tree", "-n", "2", "-m", "rmw-alias"}).out, HasSubstr("far.cl"));
}

TEST_F(MutateCommand, MutatesAKernelThatLacksAnAddressSpace) {
  const std::string file = case_path("missing-address-space.cl");
  const CliResult result = run({file, "-n", "40", "--options=-cl-std=CL1.1"});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.err, HasSubstr("line 3: passing"));
  ASSERT_EQ(split(result.out, '\n').size(), 40U);
  Parser parser(full_dialect());
  int with_mistake = 0;
  for (const std::string_view text : split(result.out, '\n')) {
    const Json line = Json::parse(text);
    const Diagnosis diagnosis = parser.check(read_case(line.at("file").get<std::string>()));
    EXPECT_EQ(line.at("intent") == "invalid", !diagnosis.valid()) << line;
    with_mistake += diagnosis.valid() ? 0 : 1;
    for (const Diagnostic& diagnostic : diagnosis.diagnostics) {
      if (diagnostic.severity < Severity::forbidden) continue;
      EXPECT_THAT(diagnostic.text, HasSubstr("address space")) << line;
    }
  }
  EXPECT_GE(with_mistake, 25);
}

TEST_F(MutateCommand, SaysWhichMutantsAreNonstandard) {
  const std::string file =
      kernel("k.cl", "kernel void k(global int *p, int n) { p[0]++; p[1]++; }");
  const Json line = mutate({file, "-n", "1", "-m", "irreducible-loop"}).at(0);
  EXPECT_EQ(line.at("valid"), true);
  EXPECT_EQ(line.at("conforms"), false);
  EXPECT_THAT(run_clstress({"mutate", "--list", "-m", "irreducible-loop"}).out,
              HasSubstr("valid, nonstandard"));
}

TEST_F(MutateCommand, KeepsOnlyWhatIsStillTrueOfASideFile) {
  const std::string file = folder.path() / "k.cl";
  write_case(file, {.source = tiny_kernel,
                    .launch = {.arguments = {{"p", {.values = {1, 2}, .expect = {5}}},
                                             {"n", {.values = {3}}}}}});
  const auto arguments_after = [&](const std::string& mutator) {
    return read_case(*files_from({file, "-n", "1", "-m", mutator}).begin()).launch.arguments;
  };
  EXPECT_EQ(arguments_after("inject-dead-code"), read_case(file).launch.arguments);
  const decltype(Launch::arguments) only_buffer{{"p", {.values = {1, 2}}}};
  EXPECT_EQ(arguments_after("widen-argument-to-vector"), only_buffer);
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

  fs::remove(mutant);
  write_file(side_file_of(mutant), "{}");
  expect_refusal(run({file, "-n", "1"}), "has been edited");
  EXPECT_EQ(read_file(side_file_of(mutant)), "{}");

  // Its side file has the name of the mutant's.
  const fs::path input = fs::path(mutant).replace_extension(".CL");
  fs::remove(side_file_of(mutant));
  write_file(input, tiny_kernel);
  expect_refusal(run({input, "-n", "1"}), "would change the input");
}

}  // namespace
}  // namespace clstress::testing
