// Which of a user's kernels become seeds, and under which version.
#include "seeds/seeds.hpp"

#include <gmock/gmock.h>

namespace clstress {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string lacks_space =
    "int get(int *p) { return *p; }\n"
    "kernel void k(global int *p) { p[0] = get(p) + get(p + 1); }";

class UserSeeds : public ::testing::Test {
 protected:
  Seeds prepare(const std::string& source, const std::string& options = "") {
    return prepare_seeds({{"k.cl", {source, options}, "/"}}, *parser);
  }
  std::vector<std::string> options_of(const std::string& source, const std::string& options = "") {
    std::vector<std::string> found;
    for (const ParsedCase& seed : prepare(source, options).usable)
      found.push_back(seed.test.options);
    return found;
  }
  static std::string body(const std::string& code) {
    return "kernel void k(global int4 *p, int n) {\n" + code + "; }";
  }

  std::optional<Parser> parser{full_dialect()};
};

TEST_F(UserSeeds, OneMistakeIsKeptAndNamed) {
  for (const std::string& source :
       {body("p[0].s7 = n"), body("p[m] = n"), body("n = sqrtf(1.0f)"), body("int a[n]"),
        body("constant int4 *q = p"), body("long long a"),
        std::string("\nkernel void k(int *p) { *p = 1; }")}) {
    const Seeds seeds = prepare(source);
    EXPECT_EQ(seeds.usable.size(), 1U) << source;
    EXPECT_THAT(seeds.mistakes, ElementsAre(HasSubstr("k.cl: line 2: "))) << source;
  }
}

TEST_F(UserSeeds, ALaterVersionDoesNotHideAMissingAddressSpace) {
  EXPECT_THAT(options_of(lacks_space), ElementsAre("-cl-std=CL1.2", "-cl-std=CL2.0"));
  EXPECT_THAT(options_of(lacks_space, "-cl-std=CL1.1"), ElementsAre("-cl-std=CL1.1"));
  EXPECT_THAT(options_of(body("n = work_group_reduce_add(n)")), ElementsAre("-cl-std=CL2.0"));
  EXPECT_THAT(options_of(body("p[m] = work_group_reduce_add(n)")), ElementsAre("-cl-std=CL2.0"));
  parser.emplace(Dialect{.versions = {100, 110}});
  EXPECT_THAT(options_of(lacks_space), ElementsAre("-cl-std=CL1.1"));
  EXPECT_THAT(options_of(lacks_space, "-cl-std=CL2.0"), IsEmpty());
}

TEST_F(UserSeeds, CxxGetsAVersionThatTheTargetHasOrCanRefuse) {
  parser.emplace(Dialect{.versions = {120, 300}});
  EXPECT_THAT(options_of(body("auto a = n"), "-cl-std=CLC++"), ElementsAre("-cl-std=CLC++2021"));
  EXPECT_THAT(options_of(body("n = to_global((int4 *)p) != 0"), "-cl-std=CLC++"),
              ElementsAre("-cl-std=CLC++"));
  parser.emplace(Dialect{});
  EXPECT_THAT(options_of(body("auto a = n"), "-cl-std=CLC++"), IsEmpty());
}

TEST_F(UserSeeds, BadSyntaxAndWhatTheHostOrTargetLacksAreLeftOut) {
  parser.emplace(Dialect{});
  for (const std::string& source :
       {body("p[0] = "), body("n = SIZE"), body("real a"), body("double a = n"),
        body("n = work_group_reduce_add(n)"), std::string("\n#include \"none.h\""),
        std::string("\nkernel void k(image2d_t a) {}"), std::string("\nthis is prose")}) {
    const Seeds seeds = prepare(source);
    EXPECT_EQ(seeds.usable.size(), 0U) << source;
    EXPECT_THAT(seeds.left_out, ElementsAre(HasSubstr("k.cl: line 2: "))) << source;
  }
}

}  // namespace
}  // namespace clstress
