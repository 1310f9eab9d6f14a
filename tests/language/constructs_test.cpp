#include "language/constructs.hpp"

#include <gmock/gmock.h>

#include "language/parser.hpp"

namespace clstress {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> constructs_of(const std::string& body, const std::string& above = "") {
  Parser parser(full_dialect());
  const auto program =
      parser.parse({.source = above + "kernel void k(global int* p) {" + body + "}"});
  EXPECT_TRUE(program->diagnosis.compiles()) << body;
  return constructs_in(*program);
}

TEST(Constructs, IgnoreWidthsSpellingAndTheWorkItemsId) {
  EXPECT_THAT(constructs_of("p[get_global_id(0)] = convert_int4_rte((float4)as_float(*p)).x + 1;"),
              ElementsAre("convert_int_rte"));
  EXPECT_THAT(constructs_of("*p = mul24(*p, (int)get_global_offset(0));"),
              ElementsAre("get_global_offset", "mul24"));
  EXPECT_EQ(constructs_of("while (*p) { if (p[1]) { return; } barrier(0); }"),
            constructs_of("for (; *p; barrier(0)) if (p[1]) return;"));
  EXPECT_THAT(constructs_of("union { int a; } u = {f()}; *p = u.a;", "int f() { return 1; }"),
              ElementsAre("helper", "union"));
}

TEST(Constructs, AreOperatorsWhenThereIsNothingElse) {
  EXPECT_THAT(constructs_of("*p /= -p[1];"), ElementsAre("-", "/"));
}

}  // namespace
}  // namespace clstress
