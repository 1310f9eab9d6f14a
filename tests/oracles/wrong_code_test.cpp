#include <gmock/gmock.h>

#include "core/case_file.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "tests/oracles/kernels.hpp"
#include "triage/replay.hpp"

namespace clstress {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string wrong_average = "out[0] = rhadd(n, 2u);";

TEST(WrongCode, NeedsALaunchThatIsDefined) {
  testing::require_available("oclgrind");
  Classifier classifier(field_target("rhadd"));
  const Outcome outcome = classifier.classify(kernel_with(wrong_average), launching);
  ASSERT_EQ(signature_text(outcome.signature),
            "launch: wrong code, only with optimisation; uses rhadd");
  EXPECT_THAT(
      outcome.mismatch->witnesses,
      ElementsAre("with -cl-opt-disable", ::testing::StartsWith("on oclgrind (Oclgrind 2")));
  EXPECT_EQ(std::pair(outcome.mismatch->expected, outcome.mismatch->actual), std::pair(2UL, 1UL));
  EXPECT_EQ(outcome.compared, true);

  TestCase overflowing = kernel_with(wrong_average + " out[1] = INT_MAX + (int)n;");
  overflowing.assume_defined = true;
  const Outcome refused = classifier.classify(overflowing, launching);
  EXPECT_FALSE(refused.kind);
  EXPECT_EQ(refused.compared, false);
  EXPECT_THAT(refused.not_compared, HasSubstr("line 2: "));

  Conditions reducing = launching;
  reducing.reduced_from = wrong_average;
  EXPECT_EQ(classifier.classify(kernel_with("out[-1] = n;"), reducing).stage, Stage::context);
}

TEST(WrongCode, ComparesWhatIsFixedAndPassesOverTheRest) {
  Classifier classifier(field_target("rhadd"));
  const std::string loose = "out[1] = as_uint(native_sin((float)n));";
  const Outcome open = classifier.classify(kernel_with(loose), launching);
  EXPECT_EQ(open.compared, false);
  EXPECT_THAT(open.not_compared, HasSubstr("nothing that the specification fixes"));
  EXPECT_TRUE(classifier.classify(kernel_with(loose + wrong_average), launching).kind);

  const std::string racy = "kernel void other(global int* p) { p[-1] = 1; }";
  Conditions by_default = launching;
  by_default.run_unproved_bodies = false;
  EXPECT_TRUE(classifier.classify(kernel_with(wrong_average, racy), by_default).kind);

  EXPECT_EQ(classifier.classify(kernel_with("*out = n;"), {.depth = Depth::launch}).compared,
            false);
  EXPECT_FALSE(classifier.classify(kernel_with("*out = n;"), building).compared.has_value());
}

TEST(WrongCode, ListsEveryLineThatIsWrong) {
  const Outcome outcome =
      Classifier(field_target("rhadd"))
          .classify(kernel_with("\n" + wrong_average + "\nout[1] = n;\nout[2] = rhadd(n, 4u);"),
                    launching);
  EXPECT_THAT(outcome.wrong_lines, ElementsAre(3, 5));
}

TEST(WrongCode, SeesThroughIncludesAndConditionsOnlyWhenTheDriverReadsThemAlike) {
  const ScratchFolder folder;
  write_file(folder.path() / "mean.h", "#define MEAN(a, b) rhadd(a, b)\n");
  Conditions beside = launching;
  beside.folder = folder.path();
  Classifier classifier(field_target("rhadd"));
  EXPECT_TRUE(
      classifier.classify(kernel_with("*out = MEAN(n, 2u);", "#include \"mean.h\""), beside).kind);

  EXPECT_TRUE(classifier
                  .classify(kernel_with("global uint* __restrict p = out; *p = rhadd(n, 2u);", "",
                                        "-cl-std=CL1.2 -Werror"),
                            launching)
                  .kind);

  // The driver defines this macro, and Clang does not.
  const Outcome outcome = classifier.classify(
      kernel_with("*out = N;", "#ifdef rhadd\n#define N 1\n#else\n#define N 2\n#endif"), launching);
  EXPECT_FALSE(outcome.kind);
  EXPECT_THAT(outcome.not_compared, HasSubstr("left to the vendor"));
}

TEST(WrongCode, IsNotFoundWhereOtherVendorsAgreeWithTheTarget) {
  Conditions outvoted = launching;
  for (const char* twin : {"1", "2", "3", "4", "5", "6"}) {
    outvoted.peers.push_back(field_target("rhadd"));
    outvoted.peers.back().platform = twin;
    outvoted.peers.back().environment["TWIN"] = twin;
  }
  Classifier classifier(field_target("rhadd"));
  Finding finding;
  finding.kind = FindingKind::wrong_result;
  finding.depth = Depth::launch;
  finding.repro = kernel_with(wrong_average);
  const Outcome witnessed = classifier.classify(finding.repro, launching);
  finding.signature = witnessed.signature;

  const Replay doubted = replay(finding, classifier, never, outvoted.peers);
  EXPECT_FALSE(doubted.outcome.kind);
  EXPECT_THAT(doubted.outcome.not_compared, HasSubstr("no other run confirmed this: kernel 'k'"));
  EXPECT_EQ(doubted.standing, Standing::changed);

  finding.outcome = witnessed;
  EXPECT_EQ(replay(finding, classifier, never, outvoted.peers).standing, Standing::remains);
}

TEST(WrongCode, TakesTheUsersValuesWhereTheSpecificationFixesNone) {
  Classifier classifier(field_target("rhadd"));
  TestCase test{.source =
                    "kernel void k(global float* out, uint n) {\n"
                    "  *out = native_sqrt(2.0f * rhadd(n, 2u));\n}\n",
                .launch = {.global = {1}, .arguments = {{"out", {.expect = {2}, .tolerance = 4}}}}};
  const Outcome outcome = classifier.classify(test, launching);
  ASSERT_EQ(outcome.kind, FindingKind::wrong_result);
  EXPECT_TRUE(outcome.mismatch->assumed);
  EXPECT_FALSE(outcome.mismatch->is_inaccuracy);

  test.source = replace_all(test.source, "rhadd(n, 2u)", "2");
  const Outcome right = classifier.classify(test, launching);
  EXPECT_FALSE(right.mismatch);
  EXPECT_EQ(right.compared, true);

  test.source = "kernel void k(global float* out) { *out = 3; }";
  const Outcome mistaken = classifier.classify(test, launching);
  EXPECT_FALSE(mistaken.kind);
  EXPECT_THAT(mistaken.hint, HasSubstr("the specification allows the device's value"));
}

TEST(WrongCode, LabelsANarrowMissAsAMatterOfAccuracy) {
  Classifier classifier(field_target("rhadd"));
  const auto outcome_of = [&](const std::string& scale) {
    return classifier.classify({.source = "kernel void k(global float* out, uint n) { *out = 1 + " +
                                          scale + " * rhadd(n, 2u); }",
                                .launch = {.global = {1}}},
                               launching);
  };
  EXPECT_EQ(outcome_of("0x1p-23f").signature.message, "a matter of accuracy");
  EXPECT_EQ(outcome_of("0x1p-10f").signature.message, "only with optimisation");
}

TEST(WrongCode, TakesTheUsersWordForTheirOwnKernelOnly) {
  Classifier classifier(field_target("rhadd"));
  // The executor cannot follow a loop that an address ends.
  const std::string unknown = "for (ulong a = (ulong)out; a != 4; a = 4) out[0] = rhadd(n, 2u);";
  Conditions vouching = launching;
  vouching.assume_defined = true;
  EXPECT_EQ(classifier.classify(kernel_with(unknown), launching).compared, false);
  const Outcome outcome = classifier.classify(kernel_with(unknown), vouching);
  ASSERT_EQ(outcome.kind, FindingKind::wrong_result);
  EXPECT_TRUE(outcome.mismatch->assumed);
  EXPECT_FALSE(classifier.classify(kernel_with(unknown + " out[1] = n * 0.1f;"), vouching).kind);
  EXPECT_FALSE(
      classifier.classify(kernel_with(unknown + " out[1] = out[1 << 20];"), vouching).kind);

  const TestCase with_sum = kernel_with(unknown + " out[1] = (int)n + 1;");
  EXPECT_TRUE(classifier.classify(with_sum, vouching).kind);
  vouching.reduced_from = "the kernel before it was reduced";
  EXPECT_FALSE(classifier.classify(with_sum, vouching).kind);
  EXPECT_TRUE(classifier.classify(kernel_with(unknown), vouching).kind);
}

TEST(WrongCode, AllowsForALocalSizeThatTheExecutorDidNotTry) {
  // It stores 0 for each of the sizes that are tried, and 1 for the rest.
  const auto telling = [](const std::string& condition) {
    TestCase test = kernel_with("uint s = get_local_size(0); out[get_global_id(0)] = " + condition);
    test.launch.global = {960};
    return test;
  };
  Classifier classifier(real_target("pocl7"));
  Parser parser(full_dialect());
  const TestCase probe = telling("s;");
  const auto executions = reference::execute(probe, parser.parse(probe)->kernels, parser);
  std::string is_other = "1";
  for (const auto& local : executions.at(0).local_sizes) {
    is_other += " && s != " + std::to_string(local.at(0));
  }
  EXPECT_FALSE(classifier.classify(telling(is_other + ";"), launching).kind);
  EXPECT_TRUE(Classifier(field_target("rhadd")).classify(telling("rhadd(n, 2u);"), launching).kind);
}

TEST(WrongCode, CountsTheLinesOfOutputThatRoundsAFloat) {
  TestCase test = read_case(testing::source_path("tests/results/leader-prints-once.cl"));
  test.source = replace_all(test.source, R"(%d\n", sum))", R"(%.2f\n", sum / 7.0f))");
  EXPECT_THAT(Classifier(real_target("pocl7")).classify(test, launching).message,
              HasSubstr(R"(where "sum 5.14\n" (1 line) is right)"));
}

TEST(WrongCode, DoesNotBlameALaunchForBeingTooLargeToCheck) {
  TestCase test = read_case(testing::source_path("tests/results/partial-group-flag.cl"));
  test.source =
      replace_all(test.source, "out[me]", "out[(flag - 7) * (1L << 38) + get_global_id(0)]");
  test.launch.global = {1 << 20};
  test.launch.arguments.erase("out");
  Conditions brief = launching;
  brief.limits.timeout = 2;
  const Outcome outcome = Classifier(real_target("pocl7")).classify(test, brief);
  EXPECT_EQ(outcome.blame, Blame::unknown);
  EXPECT_THAT(outcome.hint, HasSubstr("too large to check"));
}

// Every row of tests/results/results.tsv for one driver.
class KnownResults : public ::testing::TestWithParam<std::string> {};

TEST_P(KnownResults, AreFoundPassedOrLeftAlone) {
  Classifier classifier(real_target(GetParam()));
  const std::string table = read_file(testing::source_path("tests/results/results.tsv"));
  unsigned rows = 0;
  for (const std::string_view line : split(table, '\n')) {
    const std::vector<std::string_view> cells = split(line, '\t');
    if (cells.at(1) != GetParam()) continue;
    ++rows;
    SCOPED_TRACE(cells[0]);
    const Outcome outcome =
        classifier.classify(read_case(testing::source_path("tests/results") / cells[0]), launching);
    EXPECT_EQ(outcome.kind == FindingKind::wrong_result, cells.at(2) == "wrong")
        << outcome.message << outcome.hint << outcome.not_compared;
    if (cells[2] == "wrong") continue;
    EXPECT_FALSE(outcome.kind);
    EXPECT_EQ(outcome.compared == true, cells[2] == "sound") << outcome.not_compared;
  }
  EXPECT_GE(rows, 3);
}

INSTANTIATE_TEST_SUITE_P(Results, KnownResults, ::testing::Values("pocl7", "intelcpu", "rusticl"),
                         [](const auto& row) { return row.param; });

}  // namespace
}  // namespace clstress
