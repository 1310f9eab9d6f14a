// Checks every mutator against the example in its first comment, and its intent on the seeds.
#include <gtest/gtest.h>

#include <map>
#include <ranges>
#include <set>

#include "core/text.hpp"
#include "language/tokens.hpp"
#include "mutators/catalog.hpp"
#include "mutators/mutant.hpp"
#include "seeds/seeds.hpp"
#include "tests/support/paths.hpp"

namespace clstress {
namespace {

std::string snake_case(std::string_view name) { return replace_all(name, "-", "_"); }

// The "key: value" entries of the comment; indented lines continue a value.
std::map<std::string, std::string> example_of(const Mutator& mutator) {
  const std::string code = read_file(testing::source_path(fmt::format(
      "mutators/families/{}/{}.cpp", snake_case(mutator.family), snake_case(mutator.name))));
  std::map<std::string, std::string> entries;
  std::string key;
  for (std::string_view line : split(code, '\n')) {
    if (!line.starts_with("//")) break;
    line.remove_prefix(2);
    if (!line.starts_with("  ")) {
      key = trim(line.substr(0, line.find(':')));
      line.remove_prefix(std::min(line.find(':'), line.size() - 1) + 1);
    }
    std::string& value = entries[key];
    value.append(value.empty() ? "" : "\n").append(trim(line));
  }
  return entries;
}

std::string tokens_of(const std::string& source) {
  std::string spaced;
  for (const Token& token : tokenize(source)) spaced.append(token.text).append(" ");
  return spaced;
}

std::string shown(const TestCase& test) {
  return fmt::format("--- options: {}; route: {}\n{}\n", test.options, name_of(test.route),
                     test.source);
}

// The lines of the mutant that its parent lacks.
std::string changes(const TestCase& parent, const TestCase& mutant) {
  std::string changed;
  for (const std::string_view line : split(mutant.source, '\n')) {
    if (!contains(parent.source, trim(line)) && changed.size() < 600)
      changed.append(line).append("\n");
  }
  return changed;
}

void check_example(const Mutator& mutator, Parser& parser) {
  auto example = example_of(mutator);
  example.try_emplace("options", "-cl-std=CL1.2");
  const auto parsed_case = [&](const std::string& source) {
    const TestCase test{.source = source + "\n", .options = example["options"]};
    return ParsedCase{test, parser.parse(test)};
  };
  const ParsedCase before = parsed_case(example["before"]);
  const ParsedCase donor = parsed_case(example["donor"]);
  const Diagnostic* fault = before.program->diagnosis.most_severe(Severity::forbidden);
  ASSERT_EQ(fault, nullptr) << "before: " << fault->located();

  const std::string wanted = tokens_of(example["after"]);
  example.try_emplace("options after", example["options"]);
  example.try_emplace("route after", "source");
  std::set<std::pair<std::size_t, std::string>> results;
  for (std::uint32_t seed = 0; seed < 20000; ++seed) {
    const auto after = apply_mutator(mutator, before, seed, &donor, parser);
    if (!after) continue;
    if (after->options == example["options after"] &&
        name_of(after->route) == example["route after"] && tokens_of(after->source) == wanted) {
      EXPECT_EQ(parser.check(*after).valid(), mutator.intent != Intent::invalid) << shown(*after);
      return;
    }
    if (seed < 200) results.emplace(after->source.size(), shown(*after));
  }
  std::string shortest;
  for (int i = 0; i < 3 && !results.empty(); ++i)
    shortest += results.extract(results.begin()).value().second;
  ADD_FAILURE() << "no seed gives the example's `after`; the shortest results are:\n" << shortest;
}

void check_intent(const Mutator& mutator, const std::vector<ParsedCase>& seeds, Parser& parser) {
  constexpr unsigned wanted = 40;
  Random random(hash_of(mutator.name));
  unsigned made = 0;
  unsigned missed = 0;
  unsigned nonstandard = 0;
  std::string misses;
  for (unsigned draw = 0; draw < 400 && made < wanted; ++draw) {
    const ParsedCase& parent = seeds[random.below(seeds.size())];
    const ParsedCase& donor = seeds[random.below(seeds.size())];
    const auto mutant = make_mutant(
        parent, {.mutators = {&mutator, 1}, .donor = &donor, .filter = false}, parser, random);
    if (!mutant) continue;
    ++made;
    nonstandard += mutant->valid && !mutant->conforms ? 1 : 0;
    if (mutant->as_intended || ++missed > 3) continue;
    const Diagnosis diagnosis = parser.check(mutant->test);
    const Diagnostic* fault = diagnosis.most_severe(Severity::extension);
    misses += fmt::format("--- {} ({})\n{}", fault != nullptr ? fault->located() : "accepted",
                          mutant->test.options, changes(parent.test, mutant->test));
  }
  if (missed != 0)
    fmt::print("{}: {} of {} miss their intent\n{}", mutator.name, missed, made, misses);
  EXPECT_GT(made, 0U) << "it applies to no built-in seed";
  EXPECT_LE(missed * 100, made * 15);
  EXPECT_TRUE(mutator.conformance == Conformance::standard || nonstandard > 0);
}

class EachFamily : public ::testing::TestWithParam<std::string> {
 protected:
  Parser parser{full_dialect()};
};

TEST_P(EachFamily, GivesItsExamples) {
  for (const Mutator& mutator : select_mutators({GetParam()})) {
    SCOPED_TRACE(mutator.name);
    check_example(mutator, parser);
  }
}

// Each test is a process that must parse all the seeds, so there are two, and not one for a family.
class HalfOfTheMutators : public ::testing::TestWithParam<unsigned> {};

TEST_P(HalfOfTheMutators, KeepTheirIntentOnTheSeeds) {
  Parser parser(full_dialect());
  const std::vector<ParsedCase> seeds = prepare_seeds(built_in_seed_files(), parser).usable;
  const std::size_t half = (all_mutators().size() + 1) / 2;
  for (const Mutator& mutator :
       all_mutators() | std::views::drop(GetParam() * half) | std::views::take(half)) {
    SCOPED_TRACE(mutator.name);
    check_intent(mutator, seeds, parser);
  }
}

INSTANTIATE_TEST_SUITE_P(Mutators, HalfOfTheMutators, ::testing::Range(0U, 2U));

TEST(MutatorList, IsTheOneInTheDocs) {
  std::string table = "| mutator | family | intent | summary |\n|---|---|---|---|\n";
  std::set<std::string_view> names;
  for (const Mutator& mutator : all_mutators()) {
    table += fmt::format(
        "| `{}` | {} | {}{} | {} |\n", mutator.name, mutator.family, name_of(mutator.intent),
        mutator.conformance == Conformance::standard ? "" : ", nonstandard", mutator.summary);
    EXPECT_TRUE(names.insert(mutator.name).second) << mutator.name << " is there twice";
  }
  const std::string page = read_file(testing::source_path("docs/mutators.md"));
  EXPECT_TRUE(replace_all(page, "\\", "").ends_with(replace_all(table, "\\", "")))
      << "run scripts/list-mutators";
}

std::set<std::string> family_names() {
  std::set<std::string> names;
  for (const Mutator& mutator : all_mutators()) names.emplace(mutator.family);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Mutators, EachFamily, ::testing::ValuesIn(family_names()),
                         [](const auto& family) { return snake_case(family.param); });

}  // namespace
}  // namespace clstress
