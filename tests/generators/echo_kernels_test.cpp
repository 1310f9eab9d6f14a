// Echo kernels are defined, and sound drivers compute what the executor expects of them.
#include "generators/echo_kernels.hpp"

#include <gmock/gmock.h>

#include "oracles/results.hpp"
#include "tests/support/paths.hpp"
#include "watchdog/targets.hpp"

namespace clstress::oracles {
namespace {

TEST(Echoes, CoverEveryOrderedPairBeforeLongerLists) {
  const Target target{.kind = TargetKind::cpu, .dialect = full_dialect()};
  Parser parser(target.dialect);
  generators::EchoKernels kernels(target.dialect);
  Random random(1);
  std::set<std::string> types;
  std::set<std::pair<std::string, std::string>> pairs;
  std::size_t longest = 0;
  for (int i = 0; i < 90; ++i) {
    const TestCase test = kernels.next(random);
    const auto program = parser.parse(test);
    ASSERT_TRUE(program->diagnosis.diagnostics.empty()) << test.source;
    for (const KernelSignature& kernel : program->kernels) {
      ASSERT_EQ(reference::execute(test, {kernel}, parser).at(0).obstacle, "") << test.source;
      ASSERT_TRUE(is_echo(*definition_of(*program, kernel.name)));
      const auto type_at = [&](std::size_t index) {
        const KernelArgument& argument = kernel.arguments.at(index);
        return fmt::format("{} {} {}", name_of(argument.kind), argument.access, argument.type);
      };
      longest = std::max(longest, kernel.arguments.size());
      if (longest > 4) continue;
      types.insert(type_at(1));
      pairs.emplace(type_at(1), type_at(2));
    }
  }
  EXPECT_EQ(types.size(), 25);
  EXPECT_EQ(pairs.size(), 25 * 25);
  EXPECT_GT(longest, 40);
}

class RealDriver : public ::testing::TestWithParam<std::string> {};

TEST_P(RealDriver, ComputesWhatTheExecutorExpects) {
  const Target target = select_targets({.names = {testing::driver_path(GetParam())}}).front();
  Watchdog watchdog(target);
  Parser parser(target.dialect);
  generators::EchoKernels kernels(target.dialect);
  Random random(3);
  for (int i = 0; i < 2; ++i) {
    const TestCase test = kernels.next(random);
    const auto program = parser.parse(test);
    const Outcome outcome = watchdog.run(
        {.test = test, .depth = *test.depth, .kernels = program->kernels, .read_back = true});
    for (const KernelSignature& kernel : program->kernels) {
      EXPECT_TRUE(is_right(reference::execute(test, {kernel}, parser).at(0), outcome))
          << kernel.name << outcome.message << "\n"
          << test.source;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Echoes, RealDriver, ::testing::Values("pocl7", "intelcpu", "oclgrind"),
                         [](const auto& row) { return row.param; });

}  // namespace
}  // namespace clstress::oracles
