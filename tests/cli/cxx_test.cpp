// C++ for OpenCL on real drivers.
#include "core/case_file.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using CxxCases = Workspace;

TEST_F(CxxCases, AreComparedWhereADriverTakesThemAndAreNoFindingElsewhere) {
  const CliResult result = run_clstress({"check", source_path("seeds/cxx"), "-t",
                                         driver_path("intelcpu"), "--depth", "launch", "--json"});
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_EQ(json_lines(result.out).size(), 8U);
  for (const Json& outcome : json_lines(result.out))
    EXPECT_EQ(outcome["compared"], true) << outcome;

  const std::string file =
      put("Upper.CLCPP", read_file(source_path("seeds/cxx/fixed-point.clcpp")));
  EXPECT_THAT(json_of({"check", file, "-t", driver_path("pocl7")}, 0).value("hint", ""),
              HasSubstr("cl_ext_cxx_for_opencl); try --route spirv"));
}

TEST_F(CxxCases, GoToATargetByARouteThatItTakes) {
  const Words mutate{"mutate", "builtin:cxx", "-n", "1", "-m", "cxx", "-o", at("out"), "-t"};
  const fs::path mutant =
      json_of(mutate + Words{driver_path("pocl7")}, 0)["file"].get<std::string>();
  EXPECT_EQ(read_case(mutant).route, Route::spirv);
  expect_refusal(run_clstress(mutate + Words{driver_path("oclgrind")}),
                 "neither as source nor as SPIR-V");
}

TEST_F(CxxCases, AreReducedInTheirLanguage) {
  const Json result =
      json_of({"reduce", source_path("seeds/cxx/filter-chain.clcpp"), "-o", at("small.cl"),
               "--options", "-w", "--test", "grep -qz static_cast.*clamp {}"},
              0);
  const TestCase small = read_case(at("small.cl"));
  EXPECT_THAT(small.options, HasSubstr("-cl-std=CLC++"));
  EXPECT_THAT(small.source, Not(HasSubstr("namespace")));
  EXPECT_LT(result["bytes_after"], 200) << small.source;
}

}  // namespace
}  // namespace clstress::testing
