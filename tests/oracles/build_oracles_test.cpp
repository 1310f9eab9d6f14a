// What the oracles for builds report, and what they let pass.
#include <gmock/gmock.h>

#include <cmath>

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/scratch.hpp"
#include "oracles/growth.hpp"
#include "signatures/title.hpp"
#include "tests/oracles/kernels.hpp"
#include "triage/marks.hpp"

namespace clstress {
namespace {

using ::testing::HasSubstr;

TEST(RejectsValid, NeedsCodeThatIsValidByTheSpecificationAlone) {
  Classifier classifier(field_target("lost-builtin"));
  const std::string use = "*out = clamp(n, 1u, 2u);";
  const Outcome outcome = classifier.classify(kernel_with(use), building);
  ASSERT_EQ(outcome.kind, FindingKind::rejects_valid);
  EXPECT_THAT(title_of(outcome), HasSubstr("Valid code is refused: "));
  EXPECT_EQ(classifier.classify(kernel_with("out[2] = 1; " + use, "typedef int other;"), building)
                .signature,
            outcome.signature);
  EXPECT_FALSE(classifier.classify(kernel_with(use), {.depth = Depth::build}).kind);

  for (const TestCase& excused :
       {kernel_with(use + " missing = 1;"), kernel_with(use + " *out = __builtin_clz(n);"),
        kernel_with(use + " n == 1;"), kernel_with(use + " f();", "void f(void) { f(); }"),
        kernel_with(use + " local int big[1 << 20]; big[n] = 1;"),
        kernel_with(use, "#ifdef VENDOR\n#endif"), kernel_with(use, "int dot(int x) { return x; }"),
        kernel_with(use + " *(local int*)(ulong)out = 1;"),
        kernel_with(use + " *out = ((uint4)(out)).x;"), kernel_with(use + " *out = n + INFINITY;"),
        kernel_with(use, "", "-cl-std=CL1.2 -Werror")}) {
    const Outcome said = classifier.classify(excused, building);
    EXPECT_EQ(said.reason, Reason::diagnostic) << excused.source;
    EXPECT_FALSE(said.kind) << excused.source;
  }
}

TEST(RejectsValid, NeedsThePragmaForVectorsOfHalves) {
  Target target = field_target("lost-builtin");
  target.dialect.extensions.emplace_back("cl_khr_fp16");
  Classifier classifier(target);
  const std::string body = "*out = clamp(n, 1u, 2u) + as_uint(as_half2(n));";
  const std::string pragma = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable";
  EXPECT_EQ(classifier.classify(kernel_with(body, pragma), building).kind,
            FindingKind::rejects_valid);
  const std::vector<std::string> lesser{"", "#pragma OPENCL cl_khr_fp16", "// " + pragma,
                                        "#if 0\n" + pragma + "\n#endif",
                                        pragma + "\n#pragma OPENCL EXTENSION all : disable"};
  for (const std::string& less : lesser) {
    const Outcome without = classifier.classify(kernel_with(body, less), building);
    EXPECT_EQ(without.reason, Reason::diagnostic);
    EXPECT_FALSE(without.kind) << less;
  }
}

TEST(RejectsValid, YieldsToAMajorityOfPeers) {
  Conditions outvoted = building;
  for (const char* twin : {"1", "2"}) {
    outvoted.peers.push_back(field_target("lost-builtin"));
    outvoted.peers.back().environment["TWIN"] = twin;
  }
  EXPECT_FALSE(Classifier(field_target("lost-builtin"))
                   .classify(kernel_with("*out = clamp(n, 1u, 2u);"), outvoted)
                   .kind);
}

TEST(RejectsValid, IsStillKnownUnderAnOlderWording) {
  Classifier classifier(field_target("lost-builtin"));
  const TestCase test = kernel_with("*out = clamp(n, 1u, 2u);");
  Finding known{.target = classifier.target(), .mark = Mark::known};
  known.kind = FindingKind::rejects_valid;
  known.depth = Depth::build;
  known.signature = {Stage::build, Failure::rejects_valid, "", "in other words"};
  known.repro = test;
  const ScratchFolder folder;
  const fs::path file = folder.path() / "known.json";
  update_known_file(file, {known});
  Json format_1 = Json::parse(read_file(file));
  format_1["findings"][0].erase("signature_fields");
  write_file(file, format_1.dump());
  EXPECT_EQ(
      mark_of(marks_for(read_known_file(file), classifier),
              classifier.classify(test, building).signature, *classifier.parser().parse(test)),
      Mark::known);
}

TEST(RejectsValid, CloverRefusesATableOfConstantPointers) {
  const TestCase test = read_case(testing::case_path("constant-pointer-table.cl"));
  EXPECT_EQ(Classifier(real_target("clover")).classify(test, building).kind,
            FindingKind::rejects_valid);
}

TEST(AcceptsInvalid, NamesTheDiagnosticThatIsDue) {
  Classifier classifier(field_target("bit-fields"));
  const std::string bits = "struct flags { int mode : 3; };";
  const Outcome outcome = classifier.classify(kernel_with("*out = n;", bits), building);
  ASSERT_EQ(outcome.kind, FindingKind::accepts_invalid);
  EXPECT_THAT(outcome.message, HasSubstr("line 1: bit-fields are not supported"));
  for (const TestCase& excused :
       {kernel_with("*out = n;", bits, "-w"), kernel_with("f();", "void f(void) { f(); }"),
        kernel_with("*out = n;")}) {
    const Outcome said = classifier.classify(excused, building);
    EXPECT_EQ(said.verdict, Verdict::success) << excused.source;
    EXPECT_FALSE(said.kind) << excused.source;
  }
}

TEST(AcceptsInvalid, ExcusesTheNewerDefaultVersionOf_pocl7) {
  const TestCase test = read_case(testing::case_path("missing-address-space.cl"));
  const Outcome outcome =
      Classifier(real_target("pocl7")).classify({.source = test.source}, building);
  EXPECT_EQ(outcome.verdict, Verdict::success);
  EXPECT_FALSE(outcome.kind);
}

TestCase helper_chain(int links) {
  std::string helpers = "void f0(global uint* p) { p[0] = p[1] + 1; }\n";
  for (int i = 1; i <= links; ++i)
    helpers += fmt::format("void f{0}(global uint* p) {{ f{1}(p); f{1}(p + 1); }}\n", i, i - 1);
  return kernel_with(fmt::format("f{}(out);", links), helpers, "-cl-opt-disable");
}

TEST(SlowCompile, ShowsThatTheTimeDoublesWithEachHelper) {
  Classifier classifier(field_target("read-modify-write"));
  EXPECT_FALSE(classifier.classify(helper_chain(6), building).kind);
  const Outcome outcome = classifier.classify(helper_chain(14), building);
  ASSERT_EQ(signature_text(outcome.signature),
            "build: compile time explodes with each helper in the call chain");
  EXPECT_TRUE(outcome.growth->exponential);
  EXPECT_NEAR(outcome.growth->rate, 2, 0.4);
}

TEST(SlowCompile, ExcusesSourceThatMacrosMakeExponential) {
  TestCase test = helper_chain(14);
  test.source += "#define M0 n = n * 3 + 1;\n";
  for (int i = 1; i <= 13; ++i) test.source += fmt::format("#define M{0} M{1} M{1}\n", i, i - 1);
  test.source += "uint long_helper(uint n) { M13 return n; }\n";
  const Outcome outcome = Classifier(field_target("read-modify-write")).classify(test, building);
  EXPECT_EQ(outcome.verdict, Verdict::success);
  EXPECT_FALSE(outcome.kind);
}

TEST(Growth, TellsPowersFromExponentialsAndBothFromNoise) {
  const auto law_of = [](double (*cost)(double)) {
    Growth growth{.construct = "helper"};
    for (unsigned size = 1; size <= 16; ++size) growth.points.push_back({size, 0.1 + cost(size)});
    return oracles::fit_growth(growth) ? growth.law : "";
  };
  EXPECT_EQ(law_of([](double n) { return 1e-4 * std::pow(2, n); }), "doubles with each helper");
  EXPECT_EQ(law_of([](double n) { return 1e-3 * std::pow(n, 3); }),
            "grows as n^3.0, where n counts each helper");
  EXPECT_EQ(law_of([](double n) { return 0.2 * std::fmod(n, 2); }), "");
}

}  // namespace
}  // namespace clstress
