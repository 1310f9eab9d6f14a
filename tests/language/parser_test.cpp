#include "language/parser.hpp"

#include <gmock/gmock.h>

#include "core/case_file.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "language/guard.hpp"
#include "language/portability.hpp"
#include "language/queries.hpp"
#include "language/spelling.hpp"
#include "seeds/seeds.hpp"

namespace clstress {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Parsing : public ::testing::Test {
 protected:
  std::vector<std::string> texts(const std::string& source, Kind kind) {
    const auto program = parser.parse({.source = source});
    EXPECT_TRUE(program->diagnosis.valid()) << program->diagnosis.diagnostics.front().located();
    std::vector<std::string> found;
    for (const Node& node : program->nodes) {
      if (node.kind == kind && node.editable) found.push_back(program->text(node));
    }
    return found;
  }

  std::string refusal(const std::string& source) {
    const auto program = parser.parse({.source = source});
    return program->diagnosis.gave_up() ? program->diagnosis.diagnostics.front().text : "parsed";
  }

  Parser parser{full_dialect()};
};

TEST_F(Parsing, RangesHoldWholeStatementsAndDeclarations) {
  const std::string source =
      "typedef struct { int a, b; } __attribute__((packed)) pair; int f(int);"
      "__attribute__((reqd_work_group_size(1,1,1))) kernel void k(global int4 *const p, pair) {"
      " if (p[0].x) p[1] = (int4)(2) /**/ ; else do p[2] = (int4)(1, 2, p[0].xy); while (0); }";
  EXPECT_THAT(
      texts(source, Kind::declaration),
      ElementsAre("typedef struct { int a, b; } __attribute__((packed)) pair;", "int a, b;"));
  EXPECT_THAT(texts(source, Kind::function),
              ElementsAre("int f(int);", ::testing::StartsWith("__attr")));
  EXPECT_THAT(texts(source, Kind::parameter), ElementsAre("int", "global int4 *const p", "pair"));
  EXPECT_THAT(texts(source, Kind::vector_literal),
              ElementsAre("(int4)(2)", "(int4)(1, 2, p[0].xy)"));
  EXPECT_THAT(texts(source, Kind::if_), ElementsAre(::testing::EndsWith("while (0);")));
  EXPECT_THAT(texts(source, Kind::expression_statement), Contains("p[1] = (int4)(2) /**/ ;"));
}

TEST_F(Parsing, AProgramScopeSamplerIsReferredToAndNotRepeated) {
  const std::string source =
      "constant sampler_t s = 2 | 16;"
      "kernel void k(global float4 *p, image2d_t i) { *p = read_imagef(i, s, (int2)(0)); }";
  EXPECT_THAT(texts(source, Kind::binary), ElementsAre("2 | 16"));
  const auto program = parser.parse({.source = source});
  EXPECT_EQ(program->unit()[0][0].uses.size(), 1U);
}

TEST_F(Parsing, CodeInAStatementExpressionIsKnownButNotEditable) {
  const std::string source = "kernel void k(global int *p) { int n = 0; *p = ({ n++; 1; }); }";
  EXPECT_THAT(texts(source, Kind::unary), ElementsAre("*p"));
  const auto program = parser.parse({.source = source});
  EXPECT_TRUE(is_modified((*body_of(program->unit()[0]))[0][0]));
}

TEST_F(Parsing, WhatBeginsWithAnAdaptedBuiltInIsNotEditable) {
  const auto program = parser.parse(
      {.source = "int f(int *p) { return to_global(p) != 0; }", .options = "-cl-std=CL2.0"});
  const Node& result = (*body_of(program->unit()[0]))[0];
  EXPECT_TRUE(result.editable);
  EXPECT_FALSE(result[0].editable);
}

TEST_F(Parsing, OnlyTextOfItsOwnIsEditable) {
  EXPECT_THAT(
      texts("#define TWICE(x) ((x) * 2)\nint f(int a) { return TWICE(a + 1); }", Kind::binary),
      ElementsAre("a + 1"));
}

TEST_F(Parsing, SpellsTypesAndKnowsWhatIsVisible) {
  const auto program = parser.parse(
      {.source =
           "typedef float3 v; kernel void k(const global v *restrict p, read_only image2d_t i) {"
           " local uint t[2][3]; local uint (*row)[3] = t; { size_t p = 1; return; } int late; }"});
  std::vector<std::string> declared;
  for (const Node* variable :
       visible_at(*std::ranges::find(program->nodes, Kind::return_, &Node::kind))) {
    declared.push_back(declare(*variable->type, variable->name));
  }
  EXPECT_THAT(declared, ElementsAre("ulong p", "__local uint (*row)[3]", "__local uint t[2][3]",
                                    "read_only image2d_t i"));
  EXPECT_EQ(spell(*program->unit()[1][0].type), "const __global float3 *restrict");
}

TEST_F(Parsing, DescribesKernelArguments) {
  const auto program = parser.parse(
      {.source = "struct s { char c; float3 v; }; uint4 get(image2d_t i) { return read_imageui(i, "
                 "(int2)0); }"
                 "kernel void k(struct s a, image2d_t i, constant short *c) { get(i); }"});
  const auto& arguments = program->kernels.at(0).arguments;
  EXPECT_EQ(arguments.at(0).bytes, 32U);
  ASSERT_EQ(arguments.at(0).fields.size(), 4U);
  EXPECT_EQ(arguments.at(0).fields[3].offset, 24U);
  EXPECT_EQ(arguments.at(1).channel, ScalarKind::unsigned_integer);
  EXPECT_EQ(arguments.at(2).kind, ArgumentKind::constant);
}

TEST_F(Parsing, ACompilersBuiltInsAndAttributesDoNotConform) {
  EXPECT_FALSE(parser.check({.source = "int f(int a) { return __builtin_clz(a); }"}).conforms());
  EXPECT_FALSE(parser.check({.source = "__attribute__((used)) kernel void k() {}"}).conforms());
  EXPECT_TRUE(parser.check({.source = "__attribute__((vec_type_hint(int))) kernel void k() {}"})
                  .conforms());
}

TEST_F(Parsing, ValidMeansValidForTheDialect) {
  Parser bare({.versions = {100, 110}});
  for (const char* source :
       {"#pragma OPENCL EXTENSION cl_khr_fp64 : enable\ndouble f(double a) { return a; }",
        "int f(int a) { return popcount(a); }", "kernel void k(image2d_t i) {}"}) {
    EXPECT_TRUE(parser.check({.source = source}).valid()) << source;
    EXPECT_FALSE(bare.check({.source = source}).valid()) << source;
  }
}

TEST_F(Parsing, FlattensIncludesAndMacrosButNotTheLanguagesOwn) {
  const ScratchFolder folder;
  write_file(folder.path() / "a b.h", "#define LIMIT (FLT_MAX / N) // caf\xe9\r\n");
  const Flattened flat = parser.flatten(
      {.source = "\xef\xbb\xbf#include \"a b.h\"\r\nfloat f(void) { return LIMIT; }\r\n",
       .options = "-D N=2 -w"},
      folder.path());
  EXPECT_EQ(flat.test.source, "float f(void) { return (FLT_MAX / 2); }\n");
  EXPECT_EQ(flat.test.options, "-w");
}

TEST_F(Parsing, FlatteningLetsConditionalsSeeTheLanguagesMacros) {
  const Flattened flat = parser.flatten({.source = R"(
#ifndef M_PI_F
#define M_PI_F 3.14
#endif
#if INT_MAX > 65535 && defined(CLK_LOCAL_MEM_FENCE)
int f(void) { return as_int(M_PI_F); }
#endif
)"});
  EXPECT_EQ(flat.test.source, "int f(void) { return as_int(M_PI_F); }\n");
}

TEST_F(Parsing, KnowsTheHeadersNamesHoweverTheyAreSpelled) {
  for (const char* source : {"long f(long a) { return as_long(as_short4(a)) + M_PI_F; }",
                             "#define JOIN(a, b) a##b\nJOIN(int, 4) f();", "in\\\nt4 f();"}) {
    EXPECT_TRUE(parser.check({.source = source}).valid()) << source;
  }
  EXPECT_TRUE(parser.check({.source = "T f();", .options = "-D T=int4"}).valid());
}

TEST_F(Parsing, ReportsAVersionThatDoesNotExist) {
  const Diagnosis diagnosis = parser.check({.source = "int f();", .options = "-cl-std=CL9.9"});
  ASSERT_FALSE(diagnosis.compiles());
  EXPECT_THAT(diagnosis.diagnostics.front().text, HasSubstr("CL9.9"));
}

TEST_F(Parsing, RefusesDeepNestingAndMacroBombsAndGoesOn) {
  EXPECT_THAT(refusal("int a = " + std::string(300, '(') + "1" + std::string(300, ')') + ";"),
              HasSubstr("256"));
  EXPECT_THAT(refusal("int f(int a) { return " + std::string(100000, '~') + "a; }"),
              HasSubstr("nests"));
  std::string bomb = "1,";
  for (int i = 0; i < 40; ++i) bomb = "D(" + bomb + ")";
  EXPECT_THAT(refusal("#define D(...) __VA_ARGS__ __VA_ARGS__\nconstant int a[] = {" + bomb + "};"),
              HasSubstr("tokens"));
  std::string nothing = "#define E0\n";
  for (int i = 0; i < 40; ++i) nothing += fmt::format("#define E{} E{} E{}\n", i + 1, i, i);
  EXPECT_THAT(refusal(nothing + "E40"), HasSubstr("tokens"));
  EXPECT_THAT(refusal("#define P(x) x##x\n#define D(x) P(x)\nint " + replace_all(bomb, "1,", "a")),
              HasSubstr("tokens"));
  EXPECT_EQ(refusal("kernel void k() {}"), "parsed");
}

TEST_F(Parsing, ListsBuiltinsOfTheVersion) {
  EXPECT_THAT(parser.builtins(120), Contains(::testing::Field(&Builtin::name, "popcount")));
  EXPECT_THAT(parser.builtins(120),
              Contains(::testing::Field(&Builtin::name, "__builtin_bswap32")));
  EXPECT_THAT(parser.builtins(110), Not(Contains(::testing::Field(&Builtin::name, "popcount"))));
}

TEST_F(Parsing, EveryBuiltInSeedConformsAndTakesAGuard) {
  const Seeds seeds = prepare_seeds(built_in_seed_files(), parser);
  EXPECT_THAT(seeds.left_out, IsEmpty());
  EXPECT_GE(seeds.usable.size(), 80U);
  for (const ParsedCase& seed : seeds.usable) {
    const Diagnostic* fault = seed.program->diagnosis.most_severe(Severity::extension);
    EXPECT_EQ(fault, nullptr) << fault->located() << seed.test.source;
    EXPECT_TRUE(is_portable(seed.test, parser.dialect())) << seed.name;
    const auto guarded = with_guard(seed.test, *seed.program);
    ASSERT_TRUE(guarded) << seed.test.source;
    EXPECT_TRUE(parser.check(*guarded).valid()) << guarded->source;
    EXPECT_EQ(trim(without_guard(*guarded).source), trim(seed.test.source));
  }
}

}  // namespace
}  // namespace clstress
