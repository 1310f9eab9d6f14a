// The mutators of C++, judged by the reference executor.
#include <gtest/gtest.h>

#include "mutators/catalog.hpp"
#include "mutators/mutant.hpp"
#include "reference/execute.hpp"
#include "seeds/themes.hpp"

namespace clstress {
namespace {

// Nothing if the launch is not defined.
std::optional<std::vector<std::uint64_t>> stored_by(const ParsedCase& parsed, Parser& parser) {
  const reference::Execution execution =
      reference::execute(parsed.test, parsed.program->kernels, parser).at(0);
  if (execution.status != reference::Execution::Status::defined) return std::nullopt;
  std::vector<std::uint64_t> words;
  for (const reference::ExpectedValue& word : execution.values) {
    if (word.is_stored()) words.push_back(word.value.bits);
  }
  return words;
}

TEST(CxxMutators, KeepTheResultsWhereTheySaySoAndLeaveCAlone) {
  Parser parser(full_dialect());
  const std::vector<ParsedCase> seeds =
      prepare_seeds(seed_files_of_theme("builtin:cxx"), parser).usable;
  const TestCase in_c{"kernel void k(global int *p) { int a = p[1] + 1; *p = a; }",
                      "-cl-std=CL2.0"};
  const ParsedCase c_parent{in_c, parser.parse(in_c)};
  Random random(1);
  unsigned compared = 0;
  for (const Mutator& mutator : select_mutators({"cxx"})) {
    const MutationSettings settings{.mutators = {&mutator, 1}, .with_program = true};
    EXPECT_FALSE(make_mutant(c_parent, settings, parser, random)) << mutator.name;
    for (int i = 0; i < 4 && mutator.intent == Intent::equivalent; ++i) {
      const ParsedCase& parent = seeds[random.below(seeds.size())];
      const std::optional<Mutant> mutant = make_mutant(parent, settings, parser, random);
      if (!mutant) continue;
      const auto expected = stored_by(parent, parser);
      ASSERT_TRUE(expected) << parent.name;
      EXPECT_EQ(stored_by({mutant->test, mutant->program}, parser), expected)
          << mutator.name << "\n"
          << mutant->test.source;
      ++compared;
    }
  }
  EXPECT_GE(compared, 30U);

  const std::vector<Mutator> of_c = select_mutators({"store-through-helper"});
  const TestCase in_cxx{in_c.source, "-cl-std=CLC++"};
  EXPECT_EQ(make_mutant({in_cxx, parser.parse(in_cxx)}, {.mutators = of_c}, parser, random)
                .value()
                .intent,
            Intent::valid);
}

}  // namespace
}  // namespace clstress
